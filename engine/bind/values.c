// Passing values between Lua and the engine.
#include "bind/bind.h"

#define HANDLE "craze.handle"

static int drop_handle(lua_State *lua) {
  Object **handle = lua_touserdata(lua, 1);
  object_drop(*handle);
  *handle = NULL;
  return 0;
}

void bind_open_objects(lua_State *lua) {
  luaL_newmetatable(lua, HANDLE);
  bind_script(lua)->handle_meta = lua_topointer(lua, -1);
  lua_pushcfunction(lua, drop_handle);
  lua_setfield(lua, -2, "__gc");
  lua_pop(lua, 1);
}

// To the collector a handle weighs a few bytes, so it is told what the engine has allocated since.
// Each telling may cost a pass over all of Lua's values, so it waits for some megabytes.
static void pace_collector(lua_State *lua) {
  Script *script = bind_script(lua);
  size_t in_use = memory_in_use();
  if (in_use > script->paced_bytes + (4 << 20))
    lua_gc(lua, LUA_GCSTEP, (int)lesser((double)((in_use - script->paced_bytes) >> 10), 1e9));
  else if (in_use >= script->paced_bytes)
    return;
  script->paced_bytes = memory_in_use();
}

int bind_push(lua_State *lua, const void *object) {
  if (!object) {
    lua_pushnil(lua);
    return 1;
  }
  *(Handle *)lua_newuserdatauv(lua, sizeof(Handle), 0) = (Handle){.object = (Object *)object};
  luaL_setmetatable(lua, HANDLE);
  pace_collector(lua);
  return 1;
}

void *bind_object(lua_State *lua, int index, const ObjectType *type) {
  Object **handle =
      bind_has_meta(lua, index, bind_script(lua)->handle_meta) ? lua_touserdata(lua, index) : NULL;
  if (!handle || !*handle || (*handle)->type != type) bind_raise(lua, "expected %s", type->name);
  return *handle;
}

void *bind_optional(lua_State *lua, int index, const ObjectType *type) {
  return lua_toboolean(lua, index) ? bind_object(lua, index, type) : NULL;
}

int bind_push_shapes(lua_State *lua, Shapes *shapes) {
  bool fits = true;
  for (size_t i = 0; i < shapes->points.count; i++)
    fits &= fabs(shapes->points.at[i].x) + fabs(shapes->points.at[i].y) <= 4 * COORDINATE_LIMIT;
  bind_push(lua, shapes);
  if (!fits)
    bind_raise(lua, "the shape would reach beyond %g units from the page; use smaller numbers",
               COORDINATE_LIMIT);
  return 1;
}

int bind_push_number(lua_State *lua, double number) {
  if (isnan(number))
    lua_pushnil(lua);
  else if (fabs(number) <= 0x1p53 && number == (double)(lua_Integer)number)
    lua_pushinteger(lua, (lua_Integer)number);
  else
    lua_pushnumber(lua, number);
  return 1;
}

int bind_push_xy(lua_State *lua, Vec point) {
  bind_push_number(lua, point.x);
  bind_push_number(lua, point.y);
  return 2;
}

static double number_at(lua_State *lua, int table, int position) {
  lua_rawgeti(lua, table, position);
  double number = lua_tonumber(lua, -1);
  lua_pop(lua, 1);
  return number;
}

Vec bind_vec(lua_State *lua, int index) {
  luaL_checktype(lua, index, LUA_TTABLE);
  return (Vec){number_at(lua, index, 1), number_at(lua, index, 2)};
}

Box bind_box(lua_State *lua, int index) {
  Vec corner = bind_vec(lua, index);
  return (Box){corner.x, corner.y, number_at(lua, index, 3), number_at(lua, index, 4)};
}

int bind_numbers(lua_State *lua, int list, double *numbers, int most) {
  int count = 0;
  for (; lua_istable(lua, list) && count < most && (size_t)count < lua_rawlen(lua, list); count++)
    numbers[count] = number_at(lua, list, count + 1);
  return count;
}

Matrix bind_matrix(lua_State *lua, int index) {
  double m[6] = {0};
  bind_numbers(lua, index, m, 6);
  return (Matrix){m[0], m[2], m[1], m[3], m[4], m[5]};
}

PerItem bind_per_item(lua_State *lua, int index) {
  if (lua_type(lua, index) == LUA_TNUMBER) return (PerItem){NULL, lua_tonumber(lua, index)};
  return (PerItem){bind_object(lua, index, &COLUMN_TYPE), 0};
}

static uint32_t index_within(lua_State *lua, double position, size_t count) {
  if (!(position >= 1 && position <= (double)count))
    bind_raise(lua, "there is no item %g", position);
  return (uint32_t)position - 1;
}

uint32_t bind_position(lua_State *lua, int index, size_t count) {
  return index_within(lua, luaL_checknumber(lua, index), count);
}

void *bind_scratch(lua_State *lua, size_t count, size_t size) {
  luaL_checkstack(lua, LUA_MINSTACK, NULL);
  return lua_newuserdatauv(lua, count * size, 0);
}

const uint32_t *bind_positions(lua_State *lua, int index, size_t count, size_t *found) {
  PerItem positions = bind_per_item(lua, index);
  *found = positions.column ? positions.column->count : 1;
  uint32_t *indices = bind_scratch(lua, *found, sizeof(uint32_t));
  for (size_t i = 0; i < *found; i++) indices[i] = index_within(lua, per_item(positions, i), count);
  return indices;
}

int option(lua_State *lua, int table, const char *name) {
  luaL_checkstack(lua, LUA_MINSTACK, NULL);
  lua_getfield(lua, table, name);
  return lua_gettop(lua);
}

double option_number(lua_State *lua, int table, const char *name, double otherwise) {
  return luaL_optnumber(lua, option(lua, table, name), otherwise);
}

bool option_flag(lua_State *lua, int table, const char *name) {
  return lua_toboolean(lua, option(lua, table, name));
}

const char *option_text(lua_State *lua, int table, const char *name) {
  return lua_tostring(lua, option(lua, table, name));
}

int option_choice(lua_State *lua, int table, const char *name, const char *const *choices) {
  return luaL_checkoption(lua, option(lua, table, name), choices[0], choices);
}

void *option_object(lua_State *lua, int table, const char *name, const ObjectType *type) {
  return bind_optional(lua, option(lua, table, name), type);
}

uint64_t option_seed(lua_State *lua, int table) {
  return (uint64_t)luaL_checkinteger(lua, option(lua, table, "seed"));
}

PerPlace option_per_place(lua_State *lua, int table, const char *name) {
  int index = option(lua, table, name);
  if (!lua_istable(lua, index)) return (PerPlace){NULL, luaL_optnumber(lua, index, 0)};
  lua_rawgeti(lua, index, 1);
  return (PerPlace){bind_object(lua, -1, &FIELD_TYPE), number_at(lua, index, 2)};
}
