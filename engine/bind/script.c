#include <glib.h>
#include <lualib.h>
#include <signal.h>
#include <unistd.h>

#include "base/progress.h"
#include "base/report.h"
#include "bind/bind.h"
#include "bind/spare_blocks.h"
#include "os/system.h"

// For the alarm and for errors that come from deep in the engine.
static Script *running, *preloaded;
static Error overdue;
static Report overdue_report; // The same, ready for a signal handler to write.
static volatile sig_atomic_t alarms;

// Each block is preceded by its serial number, which gives tables and functions a fixed order.
static void *allocate(void *context, void *block, size_t old_size, size_t size) {
  Script *script = context;
  uint64_t *header = block ? (uint64_t *)block - 1 : NULL;
  if (!block) old_size = 0;
  if (size == 0) {
    script->lua_bytes -= old_size;
    spare_blocks_free(header, old_size + sizeof *header);
    return NULL;
  }
  bool allowed = size <= old_size ||
                 (size < SIZE_MAX / 4 && memory_allows(script->lua_bytes + size - old_size));
  header = allowed ? spare_blocks_resize(header, size + sizeof *header) : NULL;
  // After one refusal Lua collects and asks again. The next must not be left for pcall to swallow.
  if (!header && script->refused) memory_exhausted();
  script->refused = !header;
  if (!header) return NULL;
  if (!block) *header = ++script->serial;
  script->lua_bytes += size - old_size;
  return header + 1;
}

static void locate_running(Error *place) {
  bind_locate(running->lua, place);
}

static void stop_overdue(lua_State *lua, lua_Debug *unused) {
  (void)lua, (void)unused;
  give_up("%s", overdue.text);
}

// The first alarm asks Lua to stop, so as to name the line. The second ends a script that is in a
// coroutine or inside one long call.
static void on_alarm(int signal_number) {
  (void)signal_number;
  if (alarms++ == 0) {
    lua_sethook(running->lua, stop_overdue, LUA_MASKCOUNT,
                1); // NOLINT: Lua allows this in a handler.
    return;
  }
  progress_erase();
  (void)!write(STDERR_FILENO, overdue_report.text, strlen(overdue_report.text));
  _exit(STATUS_FAILED);
}

static void set_alarm(double seconds) {
  sigaction(SIGALRM, &(struct sigaction){.sa_handler = on_alarm, .sa_flags = SA_RESTART}, NULL);
  os_set_work_alarm(seconds, 0.25);
}

static void unwind(lua_State *lua, lua_Debug *unused) {
  (void)unused;
  lua_pushliteral(lua, "the run has ended");
  lua_error(lua);
}

int bind_end(lua_State *lua, int status) {
  Script *script = bind_script(lua);
  if (!script->ending) script->ending = status;
  lua_sethook(lua, unwind, LUA_MASKCOUNT, 1);
  lua_sethook(script->lua, unwind, LUA_MASKCOUNT, 1);
  return 0;
}

// Calls a function of craze.runtime with the values on the stack, and leaves its result there.
static int call_runtime(Script *script, const char *name, Error *error) {
  lua_State *lua = script->lua;
  int arguments = lua_gettop(lua);
  lua_getfield(lua, LUA_REGISTRYINDEX, "runtime");
  lua_getfield(lua, -1, "explain");
  lua_getfield(lua, -2, name);
  lua_rotate(lua, 1, 3);
  error_set_locator(locate_running);
  if (!script->parent) set_alarm(script->spec.timeout);
  int outcome = lua_pcall(lua, arguments, 1, 2);
  if (!script->parent) set_alarm(0);
  lua_sethook(lua, NULL, 0, 0);
  spare_blocks_release();
  if (outcome == LUA_ERRMEM || (outcome && script->refused)) memory_exhausted();
  if (!script->parent) error_set_locator(NULL);
  if (script->ending) {
    *error = script->reason;
    return script->ending;
  }
  if (outcome == LUA_OK) return STATUS_OK;
  fail(error, "%s", lua_isstring(lua, -1) ? lua_tostring(lua, -1) : "the script failed");
  error_take_place(error);
  return STATUS_FAILED;
}

// The engine's own modules have globals of their own, which a script can neither see nor change.
static int open_engine(lua_State *lua) {
  static const luaL_Reg *const STATEFUL[] = {BIND_RUNTIME, BIND_FILES,  BIND_RANDOM, BIND_SCENE,
                                             BIND_SERIES,  BIND_POINTS, BIND_INDEX};
  static const luaL_Reg *const REUSABLE[] = {
      BIND_COLUMNS,  BIND_SHAPES,    BIND_FIELDS,    BIND_PAINTS,        BIND_PENS,
      BIND_TYPE,     BIND_MAZES,     BIND_CRACKS,    BIND_CRACK_RESULTS, BIND_TILES,
      BIND_FORMULAS, BIND_DENSITIES, BIND_LSYSTEMS,  BIND_RESHAPE,       BIND_DRAWINGS,
      BIND_IMAGES,   BIND_JSON,      BIND_MATERIALS, BIND_ARRANGING,     BIND_GROWING};
  static const luaL_Reg LIBRARIES[] = {{LUA_GNAME, luaopen_base}, {"coroutine", luaopen_coroutine},
                                       {"table", luaopen_table},  {"string", luaopen_string},
                                       {"math", luaopen_math},    {"utf8", luaopen_utf8},
                                       {"debug", luaopen_debug}};
  for (size_t i = 0; i < COUNT_OF(LIBRARIES); i++)
    luaL_requiref(lua, LIBRARIES[i].name, LIBRARIES[i].func, 1);
  lua_settop(lua, 0);
  bind_open_objects(lua);
  luaL_getsubtable(lua, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
  lua_newtable(lua);
  for (size_t i = 0; i < COUNT_OF(STATEFUL); i++) luaL_setfuncs(lua, STATEFUL[i], 0);
  for (size_t i = 0; i < COUNT_OF(REUSABLE); i++) bind_add_reusable(lua, REUSABLE[i]);
  luaL_getsubtable(lua, LUA_REGISTRYINDEX, "settings");
  lua_setfield(lua, -2, "settings");
  lua_getfield(lua, -1, "require");
  lua_setglobal(lua, "require");
  lua_setfield(lua, -2, "craze.native");
  lua_getglobal(lua, "require");
  lua_pushliteral(lua, "craze.runtime");
  lua_call(lua, 1, 1);
  lua_setfield(lua, LUA_REGISTRYINDEX, "runtime");
  return 0;
}

static bool read_source(Script *script, Text *source, Error *error) {
  const char *path = script->spec.path;
  const json_t *stored = script->spec.sources ? json_object_get(script->spec.sources, "script")
                                              : json_object_get(script->spec.overlay, path);
  if (script->spec.sources || stored)
    *source = bind_from_base64(stored);
  else if (!text_read_file(path, TEXT_FILE_MAX_BYTES, source, error))
    return false;
  if (!script->spec.sources) json_object_set_nocheck(script->inputs, path, json_true());
  if (script->spec.keeps_sources)
    script->kept = json_pack("{so s{}}", "script", bind_to_base64(source), "files");
  char *name = g_utf8_make_valid(path_name(path), -1);
  script->source = json_pack("{ss so}", "name", name, "sha256", bind_sha256(source));
  g_free(name);
  char *resolved = realpath(path, NULL);
  script->folder = g_path_get_dirname(resolved ? resolved : path);
  free(resolved);
  return text_decode(source) || fail(error, "%s is not a Lua script: it is not text", path);
}

static Script *load_engine(void) {
  Script *script = NEW(Script, 1);
  *script = (Script){.files = json_object(),
                     .fonts = json_object(),
                     .inputs = json_object(),
                     .outside = json_object(),
                     .warned = json_object()};
  lua_State *lua = script->lua = lua_newstate(allocate, script);
  if (!lua) memory_exhausted();
  *(Script **)lua_getextraspace(lua) = script;
  lua_pushcfunction(lua, open_engine);
  if (lua_pcall(lua, 0, 0, 0)) give_up("%s", lua_tostring(lua, -1));
  return script;
}

void script_preload(void) {
  if (!preloaded) preloaded = load_engine();
}

static int take_settings(lua_State *lua) {
  static const char *const TABLES[] = {"reseeds", "set", "like", "traits", "where"};
  lua_getfield(lua, LUA_REGISTRYINDEX, "settings");
  for (size_t i = 0; i < COUNT_OF(TABLES); i++, lua_pop(lua, 1))
    luaL_getsubtable(lua, 1, TABLES[i]);
  const char *key = NULL;
  json_t *value = NULL;
  json_object_foreach((json_t *)bind_script(lua)->spec.settings, key, value) {
    bind_push_json(lua, value);
    lua_setfield(lua, 1, key);
  }
  return 0;
}

static Script *script_new(const ScriptSpec *spec, Script *parent) {
  Script *script = preloaded ? g_steal_pointer(&preloaded) : load_engine();
  script->spec = *spec;
  script->parent = parent;
  lua_pushcfunction(script->lua, take_settings);
  if (lua_pcall(script->lua, 0, 0, 0)) memory_exhausted();
  running = script;
  if (parent) return script;
  fail(&overdue,
       "the script was stopped after %g seconds; look for an endless loop, or allow more with "
       "--timeout",
       spec->timeout);
  Error named;
  fail(&named, "%s: %s", spec->path, overdue.text);
  report_format(&overdue_report, &named, false);
  return script;
}

json_t *script_ask(const char *function, const char *argument, Error *error) {
  json_t *settings = json_pack("{si}", "seed", 1);
  Script *script = script_new(&(ScriptSpec){.path = "", .settings = settings, .timeout = 60}, NULL);
  lua_pushstring(script->lua, argument);
  json_t *answer =
      call_runtime(script, function, error) == STATUS_OK ? bind_to_json(script->lua, -1) : NULL;
  if (!answer)
    fail(error, "%s", error->text + strspn(error->text, ": ")); // There is no place to name.
  script_close(script);
  json_decref(settings);
  return answer;
}

json_t *script_sources(const Script *script) {
  return script->kept;
}

json_t *script_inputs(const Script *script) {
  return script->inputs;
}

static int run_source(Script *script, const char *source, size_t size, Error *error) {
  lua_pushlstring(script->lua, source, size);
  lua_pushstring(script->lua, script->spec.path);
  int status = call_runtime(script, "run", error);
  if (status == STATUS_OK) {
    json_t *made = bind_to_json(script->lua, -1);
    script->frame_count = (long)json_number_value(json_object_get(made, "frames"));
    script->has_pages = json_is_true(json_object_get(made, "has_pages"));
    json_decref(made);
  }
  lua_settop(script->lua, 0);
  return status;
}

int script_run(const ScriptSpec *spec, Script **made, Error *error) {
  Script *script = *made = script_new(spec, NULL);
  Text source = {0};
  int status = read_source(script, &source, error)
                   ? run_source(script, source.at, source.count, error)
                   : STATUS_FAILED;
  array_free(&source);
  return status;
}

int script_run_placed(Script *parent, const ScriptSpec *spec, const char *prefix,
                      const char *source, size_t size, Script **made, Error *error) {
  Script *script = *made = script_new(spec, parent);
  script->prefix = g_strdup(prefix);
  int status = run_source(script, source, size, error);
  if (status == STATUS_OK) status = script_finish(script, 0, NAN, error);
  running = parent;
  return status;
}

static int call_at_moment(Script *script, const char *name, long number, double time,
                          Error *error) {
  bind_push_number(script->lua, number ? (double)number : NAN);
  bind_push_number(script->lua, time);
  return call_runtime(script, name, error);
}

bool script_is_simulation(const Script *script) {
  return script->is_simulation;
}

long script_frames_ahead(Script *script, long number, double time) {
  Error error;
  if (!script->is_simulation) return 0;
  if (call_at_moment(script, "frames_ahead", number, time, &error)) give_up("%s", error.text);
  long ahead = (long)lua_tointeger(script->lua, -1);
  lua_settop(script->lua, 0);
  return ahead;
}

// Each frame is a call of its own, and so has the whole time limit.
int script_step(Script *script, Error *error) {
  int status = call_runtime(script, "step", error);
  lua_settop(script->lua, 0);
  return status;
}

int script_finish(Script *script, long number, double time, Error *error) {
  int status = STATUS_OK;
  for (long done = 0, count = script_frames_ahead(script, number, time);
       done < count && status == STATUS_OK; done++) {
    if (!script->parent) progress_show((double)done / (double)count);
    status = script_step(script, error);
  }
  if (status == STATUS_OK) status = call_at_moment(script, "finish", number, time, error);
  lua_settop(script->lua, 0);
  return status;
}

long script_frame_count(const Script *script) {
  return script->frame_count;
}

bool script_has_pages(const Script *script) {
  return script->has_pages;
}

const Scene *script_scene(const Script *script) {
  return script->scene;
}

json_t *script_describe(Script *script) {
  Error error;
  running = script;
  script->ending = 0; // A rejected seed has traits too.
  if (call_runtime(script, "describe", &error)) give_up("%s", error.text);
  json_t *description = bind_to_json(script->lua, -1);
  lua_settop(script->lua, 0);
  json_object_set(description, "script", script->source);
  json_object_set(description, "files", script->files);
  json_object_set(description, "fonts", script->fonts);
  if (script->reads_edition) json_object_set_new(description, "edition", bind_edition(script));
  return description;
}

void script_close(Script *script) {
  if (script->lua) lua_close(script->lua);
  spare_blocks_release();
  scene_free(script->scene);
  json_decref(script->source);
  json_decref(script->files);
  json_decref(script->fonts);
  json_decref(script->inputs);
  json_decref(script->outside);
  json_decref(script->warned);
  json_decref(script->kept);
  g_free(script->folder);
  g_free(script->prefix);
  memory_free(script);
}
