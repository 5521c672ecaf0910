// The one gate through which a script reads files: only below its own folder or an allowed one,
// after symbolic links are resolved. Each file that it reads is noted for the recipe.
#include <errno.h>
#include <glib.h>
#include <unistd.h>

#include "bind/bind.h"

static bool lies_below(const char *path, const char *folder) {
  size_t size = strlen(folder);
  return !strncmp(path, folder, size) && (path[size] == '/' || folder[size - 1] == '/');
}

static bool is_allowed(const Script *script, const char *resolved) {
  bool allowed = lies_below(resolved, script->folder);
  for (size_t i = 0; i < json_array_size(script->spec.allowed); i++)
    allowed |= lies_below(resolved, json_string_value(json_array_get(script->spec.allowed, i)));
  return allowed;
}

// Pushes the path as seen from the script's folder.
static const char *push_joined(lua_State *lua, const char *path) {
  return path[0] == '/' ? lua_pushstring(lua, path)
                        : lua_pushfstring(lua, "%s/%s", bind_script(lua)->folder, path);
}

const char *bind_allowed_path(lua_State *lua, const char *path) {
  const char *joined = push_joined(lua, path);
  char *resolved = realpath(joined, NULL);
  int code = resolved ? 0 : errno;
  // A missing file outside is refused like any other, or a script could learn what exists.
  char *plain = g_canonicalize_filename(resolved ? resolved : joined, NULL);
  const char *kept = lua_pushstring(lua, plain);
  g_free(plain);
  free(resolved);
  if (!is_allowed(bind_script(lua), kept))
    bind_raise(lua,
               "cannot read %s: it lies outside the script's folder; move it there, or pass its "
               "folder to --allow",
               path);
  if (code)
    bind_raise(lua, "cannot read %s: %s; paths start from the script's folder", path,
               strerror(code));
  return kept;
}

json_t *bind_sha256(const Text *bytes) {
  char *hex =
      g_compute_checksum_for_data(G_CHECKSUM_SHA256, (const guchar *)bytes->at, bytes->count);
  json_t *text = json_string(hex);
  g_free(hex);
  return text;
}

// Leaves the contents on the stack.
static const char *read_file(lua_State *lua, const char *path, size_t limit, bool is_text,
                             size_t *size) {
  Text bytes;
  Error error;
  if (!text_read_file(bind_allowed_path(lua, path), limit, &bytes, &error))
    bind_raise(lua, "%s", error.text);
  json_object_set_new(bind_script(lua)->files, path, bind_sha256(&bytes));
  bool ok = !is_text || text_decode(&bytes);
  const char *contents = lua_pushlstring(lua, bytes.at, *size = bytes.count);
  array_free(&bytes);
  if (!ok) bind_raise(lua, "cannot read %s: it is not a text file", path);
  return contents;
}

const char *bind_read_bytes(lua_State *lua, const char *path, size_t limit, size_t *size) {
  return read_file(lua, path, limit, false, size);
}

const char *bind_read_text(lua_State *lua, const char *path, size_t *size) {
  return read_file(lua, path, TEXT_FILE_MAX_BYTES, true, size);
}

static int l_read_text(lua_State *lua) {
  bind_read_text(lua, luaL_checkstring(lua, 1), &(size_t){0});
  return 1;
}

static int l_read_bytes(lua_State *lua) {
  bind_read_bytes(lua, luaL_checkstring(lua, 1), TEXT_FILE_MAX_BYTES, &(size_t){0});
  return 1;
}

// True also for a path that may not be read, so that reading it can say why.
static int l_is_file(lua_State *lua) {
  const char *joined = push_joined(lua, luaL_checkstring(lua, 1));
  char *plain = g_canonicalize_filename(joined, NULL);
  bool found = !is_allowed(bind_script(lua), plain) || access(joined, F_OK) == 0;
  g_free(plain);
  lua_pushboolean(lua, found);
  return 1;
}

const luaL_Reg BIND_FILES[] = {
    {"read_text", l_read_text}, {"read_bytes", l_read_bytes}, {"is_file", l_is_file}, {NULL, NULL}};
