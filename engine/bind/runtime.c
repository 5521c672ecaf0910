// What scripts/craze/ needs to run a script: its own modules, messages, and an order for keys.
#include <stdatomic.h>
#include <sys/mman.h>

#include "base/embedded.h"
#include "base/progress.h"
#include "bind/bind.h"

void bind_locate(lua_State *lua, Error *place) {
  lua_Debug frame;
  for (int level = 0; level < 200 && lua_getstack(lua, level, &frame); level++) {
    lua_getinfo(lua, "Sl", &frame);
    if (frame.source[0] != '@') continue;
    fail(place, "%s:%d: ", frame.source + 1, frame.currentline);
    return;
  }
  fail(place, "%s: ", bind_script(lua)->spec.path);
}

void bind_raise(lua_State *lua, const char *format, ...) {
  Error place, message;
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(message.text, sizeof message.text, format, arguments);
  va_end(arguments);
  bind_locate(lua, &place);
  lua_pushfstring(lua, "%s%s", place.text, message.text);
  lua_error(lua);
  abort();
}

// Claims a slot for the message's hash. With no room left, it counts as new.
static bool is_first_to_say(_Atomic uint64_t *said, const char *message) {
  uint64_t hash = hash_of(message).low | 1;
  for (size_t i = 0; said && i < SHARED_WARNINGS; i++) {
    uint64_t held = 0;
    if (atomic_compare_exchange_strong(&said[i], &held, hash) || held == hash) return !held;
  }
  return true;
}

void script_share_warnings(Script *script) {
  void *said = mmap(NULL, SHARED_WARNINGS * sizeof(uint64_t), PROT_READ | PROT_WRITE,
                    MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (said != MAP_FAILED) script->shared_warnings = said;
}

void bind_warn(lua_State *lua, const char *message) {
  bind_outermost(lua)->side_effects++;
  json_t *warned = bind_outermost(lua)->warned;
  if (bind_script(lua)->spec.is_silent || json_object_get(warned, message)) return;
  json_object_set_new_nocheck(warned, message, json_true());
  if (is_first_to_say(bind_outermost(lua)->shared_warnings, message)) warn("%s", message);
}

static int l_require(lua_State *lua) {
  const char *name = luaL_checkstring(lua, 1);
  luaL_getsubtable(lua, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
  if (lua_getfield(lua, 2, name) != LUA_TNIL) return 1;
  const char *stem = luaL_gsub(lua, name, ".", "/");
  const Embedded *module = embedded_find("scripts/", lua_pushfstring(lua, "%s.lua", stem));
  if (!module) module = embedded_find("scripts/", lua_pushfstring(lua, "%s/init.lua", stem));
  if (!module) bind_raise(lua, "craze has no module %s", name);
  const char *chunk_name = lua_pushfstring(lua, "=[%s]", name);
  if (luaL_loadbufferx(lua, (const char *)module->bytes, module->size, chunk_name, "t"))
    lua_error(lua);
  lua_call(lua, 0, 1);
  lua_pushvalue(lua, -1);
  lua_setfield(lua, 2, name);
  return 1;
}

// The text of each module, by its path.
static int l_sources(lua_State *lua) {
  lua_newtable(lua);
  for (const Embedded *file = EMBEDDED; file->path; file++) {
    if (strncmp(file->path, "scripts/", strlen("scripts/")) != 0) continue;
    lua_pushlstring(lua, (const char *)file->bytes, file->size);
    lua_setfield(lua, -2, file->path);
  }
  return 1;
}

static int l_fail(lua_State *lua) {
  bind_raise(lua, "%s", luaL_checkstring(lua, 1));
}

// The command line is at fault, so no pcall in the script may hide it.
static int l_misuse(lua_State *lua) {
  const char *message = luaL_checkstring(lua, 1);
  // What a placed script calls --set is the `set` of the script that placed it, and its fault.
  Script *script = bind_script(lua);
  if (script->parent) {
    fail(&script->reason, "%s", message + strspn(message, "-"));
    return bind_end(lua, STATUS_FAILED);
  }
  Error error;
  fail(&error, "%s", message);
  _Exit(complain(&error, STATUS_USAGE));
}

static int l_warn(lua_State *lua) {
  bind_warn(lua, luaL_checkstring(lua, 1));
  return 0;
}

static int l_locate(lua_State *lua) {
  Error place;
  bind_locate(lua, &place);
  lua_pushstring(lua, place.text);
  return 1;
}

static int l_print(lua_State *lua) {
  size_t size = 0;
  const char *text = luaL_checklstring(lua, 1, &size);
  Script *script = bind_outermost(lua);
  if (script->spec.is_silent) return 0;
  if (script->spec.prints_little && (script->printed += size) > 1 << 16) return 0;
  FILE *out = script->spec.prints_to_stderr ? stderr : stdout;
  progress_make_way(out);
  fwrite(text, 1, size, out);
  fflush(out);
  return 0;
}

static int l_nearest(lua_State *lua) {
  size_t count = lua_rawlen(lua, 2);
  const char **names = bind_scratch(lua, count, sizeof(char *));
  for (size_t i = 0; i < count; i++, lua_pop(lua, 1)) {
    lua_rawgeti(lua, 2, (lua_Integer)i + 1);
    names[i] = luaL_checkstring(lua, -1);
  }
  lua_pushstring(lua, text_nearest(luaL_checkstring(lua, 1), names, count));
  return 1;
}

// When a table, function or coroutine was made: see `allocate` in script.c. A plain C function was
// never allocated, and has only its place in the library.
static int l_serial(lua_State *lua) {
  const char *block = lua_topointer(lua, 1);
  if (lua_iscfunction(lua, 1) && !lua_getupvalue(lua, 1, 1)) {
    lua_pushinteger(lua, -(lua_Integer)(uintptr_t)block);
    return 1;
  }
  if (lua_isthread(lua, 1))
    block = lua_getextraspace(lua_tothread(lua, 1));
  else if (!lua_isfunction(lua, 1))
    luaL_checktype(lua, 1, LUA_TTABLE);
  lua_pushinteger(lua, ((const lua_Integer *)block)[-1]);
  return 1;
}

const luaL_Reg BIND_RUNTIME[] = {{"require", l_require}, {"sources", l_sources},
                                 {"fail", l_fail},       {"misuse", l_misuse},
                                 {"warn", l_warn},       {"locate", l_locate},
                                 {"print", l_print},     {"nearest", l_nearest},
                                 {"serial", l_serial},   {NULL, NULL}};
