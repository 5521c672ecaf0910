#include "bind/reuse.h"

#include <glib.h>

#include "base/progress.h"
#include "bind/bind.h"
#include "import/type.h"
#include "os/watch.h"
#include "paint/bitmap.h"

enum { MOST_RESULTS = 6, MOST_DEPTH = 6, RUNS_KEPT = 4 };

// A quicker call is not worth an entry.
static const double LEAST_SECONDS = 20e-6;

typedef struct {
  int type; // Lua's, or LUA_NUMTYPES for an integer.
  union {
    Object *object;
    double number;
    lua_Integer integer;
  };
} Result;

typedef struct {
  Hash key;
  unsigned long used_in;
  int count;
  Result results[];
} Entry;

static GHashTable *entries, *stamps;
static size_t most_bytes;
static unsigned long run_number;

static guint hash_entry(gconstpointer key) {
  return (guint)((const Hash *)key)->low;
}

static gboolean is_same_entry(gconstpointer one, gconstpointer other) {
  return !memcmp(one, other, sizeof(Hash));
}

static void free_entry(gpointer block) {
  Entry *entry = block;
  for (int i = 0; i < entry->count; i++)
    if (entry->results[i].type == LUA_TUSERDATA) object_drop(entry->results[i].object);
  memory_free(entry);
}

void reuse_begin(size_t bytes) {
  most_bytes = bytes;
  entries = g_hash_table_new_full(hash_entry, is_same_entry, free_entry, NULL);
  stamps = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
}

void reuse_keep_no_more(void) {
  most_bytes = 0;
}

static gboolean is_older(gpointer entry, gpointer unused, gpointer age) {
  (void)unused;
  return run_number - ((Entry *)entry)->used_in > GPOINTER_TO_UINT(age);
}

// Half the room is cleared for the next run, or it could keep nothing new.
void reuse_next_run(void) {
  run_number++;
  for (unsigned age = RUNS_KEPT; age > 0; age--) {
    g_hash_table_foreach_remove(entries, is_older, GUINT_TO_POINTER(age));
    if (memory_in_use() < most_bytes / 2) return;
  }
  if (memory_in_use() > most_bytes) g_hash_table_remove_all(entries);
}

void reuse_depend_on(const char *path) {
  if (stamps && !g_hash_table_contains(stamps, path))
    g_hash_table_insert(stamps, g_strdup(path), watch_stamp(path));
}

static gboolean has_changed(gpointer path, gpointer known, gpointer unused) {
  (void)unused;
  char *stamp = watch_stamp(path);
  bool changed = strcmp(stamp, known) != 0;
  g_free(stamp);
  return changed;
}

bool reuse_is_outdated(void) {
  return g_hash_table_find(stamps, has_changed, NULL) || type_fonts_have_changed();
}

// A shape's digest is not enough: a text's stands for its string, and none holds the promises.
static Hash key_of_contents(const Object *object) {
  Hash key = hash_of(object->type->name);
  if (object->type == &COLUMN_TYPE) {
    const Column *column = (const Column *)object;
    hash_bytes(&key, column->at, column->count * sizeof(double));
  } else if (object->type == &SHAPES_TYPE) {
    const Shapes *shapes = (const Shapes *)object;
    hash_join(&key, shapes_digest(shapes));
    hash_bytes(&key, shapes->points.at, shapes->points.count * sizeof(Vec));
    HASH_NUMBERS(&key, shapes->tidy, shapes->disjoint, shapes->lettering);
  } else if (object->type == &BITMAP_TYPE) {
    hash_join(&key, ((const Bitmap *)object)->digest);
  } else {
    return (Hash){0};
  }
  return key;
}

static Handle *handle_at(lua_State *lua, int index) {
  return lua_type(lua, index) == LUA_TUSERDATA &&
                 bind_has_meta(lua, index, bind_script(lua)->handle_meta)
             ? lua_touserdata(lua, index)
             : NULL;
}

static bool hash_value(lua_State *lua, int index, int depth, Hash *key);

// Its entries are summed, since their order differs from run to run.
static bool hash_table(lua_State *lua, int index, int depth, Hash *key) {
  Hash sum = {0};
  luaL_checkstack(lua, 4, NULL);
  int top = lua_gettop(lua);
  bool is_known = depth < MOST_DEPTH;
  for (lua_pushnil(lua); is_known && lua_next(lua, index); lua_pop(lua, 1)) {
    Hash entry = {0};
    is_known =
        hash_value(lua, top + 1, depth + 1, &entry) && hash_value(lua, top + 2, depth + 1, &entry);
    sum = (Hash){sum.low + entry.low, sum.high + entry.high};
  }
  lua_settop(lua, top);
  hash_join(key, sum);
  return is_known;
}

// False for what cannot be known by a hash.
static bool hash_value(lua_State *lua, int index, int depth, Hash *key) {
  int type = lua_type(lua, index);
  key->high += (uint64_t)type + 1;
  if (type == LUA_TTABLE) return hash_table(lua, index, depth, key);
  if (lua_isinteger(lua, index)) {
    key->high += LUA_NUMTYPES;
    hash_bytes(key, &(lua_Integer){lua_tointeger(lua, index)}, sizeof(lua_Integer));
  } else if (type == LUA_TNUMBER) {
    hash_bytes(key, &(double){lua_tonumber(lua, index)}, sizeof(double));
  } else if (type == LUA_TSTRING) {
    hash_bytes(key, lua_tostring(lua, index), lua_rawlen(lua, index));
  } else if (type == LUA_TNIL || type == LUA_TBOOLEAN) {
    HASH_NUMBERS(key, lua_toboolean(lua, index));
  } else {
    Handle *handle = handle_at(lua, index);
    if (handle && !handle->key.low) handle->key = key_of_contents(handle->object);
    if (!handle || !handle->key.low) return false;
    hash_join(key, handle->key);
  }
  return true;
}

static void keep(lua_State *lua, Hash key, int count) {
  int first = lua_gettop(lua) - count + 1;
  for (int i = first; i < first + count; i++)
    if (lua_type(lua, i) > LUA_TNUMBER && !handle_at(lua, i)) return;
  Entry *entry = memory_new(1, sizeof(Entry) + (size_t)count * sizeof(Result));
  *entry = (Entry){key, run_number, count};
  for (int i = 0; i < count; i++) {
    Result *result = &entry->results[i];
    result->type = lua_isinteger(lua, first + i) ? LUA_NUMTYPES : lua_type(lua, first + i);
    if (result->type == LUA_TUSERDATA)
      result->object = object_keep(handle_at(lua, first + i)->object);
    else if (result->type == LUA_TNUMBER)
      result->number = lua_tonumber(lua, first + i);
    else if (result->type == LUA_NUMTYPES)
      result->integer = lua_tointeger(lua, first + i);
    else
      result->integer = lua_toboolean(lua, first + i);
  }
  g_hash_table_add(entries, entry);
}

static int push_kept(lua_State *lua, Entry *entry) {
  entry->used_in = run_number;
  for (const Result *result = entry->results; result < entry->results + entry->count; result++)
    if (result->type == LUA_TNUMBER)
      lua_pushnumber(lua, result->number);
    else if (result->type == LUA_NUMTYPES)
      lua_pushinteger(lua, result->integer);
    else if (result->type == LUA_TBOOLEAN)
      lua_pushboolean(lua, (int)result->integer);
    else
      bind_push(lua, result->type == LUA_TUSERDATA ? object_keep(result->object) : NULL);
  return entry->count;
}

static int call_or_reuse(lua_State *lua) {
  const luaL_Reg *binding = lua_touserdata(lua, lua_upvalueindex(1));
  Hash key = {(uintptr_t)binding, 0};
  hash_join(&key, key);
  bool is_known = true;
  for (int i = 1, top = lua_gettop(lua); is_known && i <= top; i++)
    is_known = hash_value(lua, i, 0, &key);
  if (!is_known) return binding->func(lua);
  Entry *entry = g_hash_table_lookup(entries, &key);
  int count = 0;
  if (entry) {
    count = push_kept(lua, entry);
  } else {
    const Script *script = bind_outermost(lua);
    size_t side_effects = script->side_effects;
    double start = clock_seconds();
    count = binding->func(lua);
    if (script->side_effects != side_effects) return count;
    luaL_checkstack(lua, 2, NULL);
    if (count <= MOST_RESULTS && clock_seconds() - start > LEAST_SECONDS &&
        memory_in_use() < most_bytes)
      keep(lua, key, count);
  }
  for (int i = 1; i <= count; i++) {
    Handle *handle = handle_at(lua, -i);
    if (handle && !handle->key.low) handle->key = (Hash){key.low + (uint64_t)i, key.high};
  }
  return count;
}

void bind_add_reusable(lua_State *lua, const luaL_Reg *bindings) {
  if (!entries) luaL_setfuncs(lua, bindings, 0);
  for (const luaL_Reg *binding = bindings; entries && binding->name; binding++) {
    lua_pushlightuserdata(lua, (void *)binding);
    lua_pushcclosure(lua, call_or_reuse, 1);
    lua_setfield(lua, -2, binding->name);
  }
}
