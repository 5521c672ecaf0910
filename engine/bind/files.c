// The one gate through which a script reads files: only below its own folder or an allowed one,
// after symbolic links are resolved. Each file that it reads is noted for the recipe.
#include <errno.h>
#include <glib.h>
#include <unistd.h>

#include "bind/bind.h"
#include "bind/outside.h"
#include "os/memfile.h"
#include "os/outfile.h"
#include "os/system.h"
#include "os/watch.h"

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

const char *bind_outermost_path(lua_State *lua, const char *path) {
  const char *prefix = bind_script(lua)->prefix;
  return prefix && path[0] != '/' ? lua_pushfstring(lua, "%s%s", prefix, path) : path;
}

// Pushes the path as seen from the script's folder.
static const char *push_joined(lua_State *lua, const char *path) {
  const ScriptSpec *spec = &bind_outermost(lua)->spec;
  char *found = outside_find(path, spec->allowed,
                             json_object_get(json_object_get(spec->settings, "files"), path));
  const char *joined = found || path[0] == '/'
                           ? lua_pushstring(lua, found ? found : path)
                           : lua_pushfstring(lua, "%s/%s", bind_outermost(lua)->folder, path);
  g_free(found);
  return joined;
}

static const char *allowed_path(lua_State *lua, const char *path) {
  const char *joined = push_joined(lua, path);
  char *resolved = realpath(joined, NULL);
  int code = resolved ? 0 : errno;
  // A missing file outside is refused like any other, or a script could learn what exists.
  char *plain = g_canonicalize_filename(resolved ? resolved : joined, NULL);
  const char *kept = lua_pushstring(lua, plain);
  g_free(plain);
  free(resolved);
  if (!is_allowed(bind_outermost(lua), kept))
    bind_raise(lua,
               "cannot read %s: it lies outside the script's folder; move it there, or pass its "
               "folder to --allow",
               path);
  watch_note(joined);
  if (code)
    bind_raise(lua, "cannot read %s: %s; %s", path, strerror(code),
               path[0] == '(' && outside_is(path) ? "pass the folder that holds it to --allow"
                                                  : "paths start from the script's folder");
  json_object_set_nocheck(bind_outermost(lua)->inputs, kept, json_true());
  return kept;
}

json_t *bind_sha256(const Text *bytes) {
  char *hex =
      g_compute_checksum_for_data(G_CHECKSUM_SHA256, (const guchar *)bytes->at, bytes->count);
  json_t *text = json_string(hex);
  g_free(hex);
  return text;
}

json_t *bind_to_base64(const Text *bytes) {
  char *encoded = g_base64_encode((const guchar *)bytes->at, bytes->count);
  json_t *text = json_string_nocheck(encoded);
  g_free(encoded);
  return text;
}

Text bind_from_base64(const json_t *text) {
  gsize size = 0;
  guchar *decoded = g_base64_decode(json_is_string(text) ? json_string_value(text) : "", &size);
  Text bytes = {0};
  text_add(&bytes, (const char *)decoded, size);
  g_free(decoded);
  return bytes;
}

static const json_t *embedded_file(lua_State *lua, const char *name) {
  return json_object_get(json_object_get(bind_outermost(lua)->spec.sources, "files"), name);
}

// Returns a new string: what a recipe calls a file whose path is absolute or climbs out. The file
// may lie in the script's folder all the same.
static json_t *name_of(const Script *script, const char *path) {
  char *joined = g_canonicalize_filename(path, script->spec.sources ? "/" : script->folder),
       *real = script->spec.sources ? NULL : realpath(joined, NULL);
  json_t *name = real && lies_below(real, script->folder)
                     ? json_string_nocheck(real + strlen(script->folder) + !!script->folder[1])
                     : NULL;
  const char *key = NULL;
  json_t *file = NULL;
  json_object_foreach(json_object_get(script->spec.sources, "files"), key, file) {
    size_t cut = strlen(joined) - strlen(key);
    if (!name && !outside_is(key) && g_str_has_suffix(joined, key) && joined[cut - 1] == '/')
      name = json_string(key);
  }
  json_t *outside = outside_name(script->outside, path);
  bool is_embedded =
      json_object_get(json_object_get(script->spec.sources, "files"), json_string_value(outside));
  if (!name || is_embedded) SWAP(name, outside);
  json_decref(outside);
  free(real);
  g_free(joined);
  return name;
}

// Pushes what a recipe calls the file.
static const char *push_name(lua_State *lua, const char *path) {
  if (!outside_is(path)) return lua_pushstring(lua, path);
  json_t *name = name_of(bind_outermost(lua), path);
  const char *text = lua_pushstring(lua, json_string_value(name));
  json_decref(name);
  return text;
}

// Another seed, or a later frame, may read a file that this run has not.
static json_t *hidden_value(const Script *script, const char *value) {
  json_t *hidden = outside_hidden(script->outside, value);
  if (hidden || !outside_is(value) || script->spec.sources) return hidden;
  char *joined = g_canonicalize_filename(value, script->folder), *real = realpath(joined, NULL);
  if (real && is_allowed(script, real) && g_file_test(real, G_FILE_TEST_IS_REGULAR))
    hidden = name_of(script, value);
  free(real);
  g_free(joined);
  return hidden;
}

void script_hide_folders(const Script *script, json_t *description) {
  json_t *controls = json_object_get(description, "controls"),
         *params = json_object_get(description, "params");
  for (size_t i = 0; i < json_array_size(controls); i++) {
    const json_t *control = json_array_get(controls, i);
    const char *name = json_string_value(json_object_get(control, "name")),
               *value = json_string_value(json_object_get(params, name));
    // A choice has to stay one of the script's.
    json_t *hidden =
        value && !json_object_get(control, "choices") ? hidden_value(script, value) : NULL;
    if (hidden) json_object_set_new(params, name, hidden);
  }
}

const char *bind_recorded_name(lua_State *lua, const char *path) {
  return push_name(lua, bind_outermost_path(lua, path));
}

// Pictures from before version 0.2 hold every file under the path that the script gave.
static const json_t *embedded_at(lua_State *lua, const char *path) {
  const json_t *file = embedded_file(lua, path);
  return file ? file : embedded_file(lua, push_name(lua, path));
}

// The file in base64, or NULL if it is not among those that stand in for the disk's. A file of the
// overlay was noted by a run that was allowed to read it.
static const json_t *stored_at(lua_State *lua, const char *path) {
  const ScriptSpec *spec = &bind_outermost(lua)->spec;
  return spec->sources   ? embedded_at(lua, path)
         : spec->overlay ? json_object_get(spec->overlay, push_joined(lua, path))
                         : NULL;
}

const char *bind_openable_path(lua_State *lua, const char *path) {
  path = bind_outermost_path(lua, path);
  if (!stored_at(lua, path)) return allowed_path(lua, path);
  const char *key = lua_pushfstring(lua, "copy of %s", path);
  lua_getfield(lua, LUA_REGISTRYINDEX, key);
  if (lua_isstring(lua, -1)) return lua_tostring(lua, -1);
  Text bytes = bind_from_base64(stored_at(lua, path));
  OutFile copy = {.descriptor = memfile_new()};
  outfile_write(&copy, bytes.at, bytes.count);
  array_free(&bytes);
  const char *openable = lua_pushfstring(lua, "%s%d", OS_DESCRIPTOR_FOLDER, copy.descriptor);
  lua_setfield(lua, LUA_REGISTRYINDEX, key);
  return openable;
}

// Leaves the contents on the stack.
static const char *read_file(lua_State *lua, const char *path, size_t limit, bool is_text,
                             size_t *size) {
  Script *script = bind_outermost(lua);
  script->side_effects++;
  path = bind_outermost_path(lua, path);
  const char *name = push_name(lua, path);
  Text bytes;
  Error error;
  const json_t *stored = stored_at(lua, path);
  if (script->spec.sources && !stored)
    bind_raise(lua, "cannot read %s: it is not among the files that the picture holds", path);
  if (stored)
    bytes = bind_from_base64(stored);
  else if (!text_read_file(allowed_path(lua, path), limit, &bytes, &error))
    bind_raise(lua, "%s", error.text);
  if (outside_is(path))
    json_object_set_new_nocheck(script->outside, path, json_string_nocheck(name));
  if (script->kept)
    json_object_set_new(json_object_get(script->kept, "files"), name, bind_to_base64(&bytes));
  json_object_set_new(script->files, name, bind_sha256(&bytes));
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
  const char *path = bind_outermost_path(lua, luaL_checkstring(lua, 1));
  bool is_stored = stored_at(lua, path);
  if (is_stored || bind_outermost(lua)->spec.sources) {
    lua_pushboolean(lua, is_stored);
    return 1;
  }
  const char *joined = push_joined(lua, path);
  char *plain = g_canonicalize_filename(joined, NULL);
  bool found = !is_allowed(bind_outermost(lua), plain) || access(joined, F_OK) == 0;
  if (!found) watch_note(joined);
  g_free(plain);
  lua_pushboolean(lua, found);
  return 1;
}

const luaL_Reg BIND_FILES[] = {
    {"read_text", l_read_text}, {"read_bytes", l_read_bytes}, {"is_file", l_is_file}, {NULL, NULL}};
