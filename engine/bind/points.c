// The usual cases of the operations on points, which scripts call by the million. Anything else,
// and every error, is left to the function of the same name in scripts/craze/vec.lua.
#include "bind/bind.h"

#define META lua_upvalueindex(1)

static int call_plain(lua_State *lua, int arguments) {
  lua_settop(lua, arguments);
  lua_pushvalue(lua, lua_upvalueindex(2));
  lua_insert(lua, 1);
  lua_call(lua, arguments, LUA_MULTRET);
  return lua_gettop(lua);
}

static bool is_coordinate(lua_State *lua, int index) {
  return lua_type(lua, index) == LUA_TNUMBER && fabs(lua_tonumber(lua, index)) <= COORDINATE_LIMIT;
}

// Pushes x and y, and says whether they are those of a point or of a plain { x, y }.
static bool push_coordinates(lua_State *lua, int index) {
  if (!lua_istable(lua, index) ||
      !(bind_has_meta(lua, index, lua_topointer(lua, META)) || bind_has_meta(lua, index, NULL)))
    return false;
  bool has_third = lua_rawgeti(lua, index, 3) != LUA_TNIL;
  lua_pop(lua, 1);
  lua_rawgeti(lua, index, 1);
  lua_rawgeti(lua, index, 2);
  return !has_third && is_coordinate(lua, -2) && is_coordinate(lua, -1);
}

// From the two values on top of the stack.
static int push_point(lua_State *lua) {
  lua_createtable(lua, 2, 0);
  lua_insert(lua, -3);
  lua_rawseti(lua, -3, 2);
  lua_rawseti(lua, -2, 1);
  lua_pushvalue(lua, META);
  lua_setmetatable(lua, -2);
  return 1;
}

// Lua's own arithmetic keeps integers as integers.
static void push_result(lua_State *lua, int left, int operation, int right) {
  lua_pushvalue(lua, left);
  lua_pushvalue(lua, right);
  lua_arith(lua, operation);
}

static int combine(lua_State *lua, int operation) {
  lua_settop(lua, 2);
  if (!push_coordinates(lua, 1) || !push_coordinates(lua, 2)) return call_plain(lua, 2);
  push_result(lua, 3, operation, 5);
  push_result(lua, 4, operation, 6);
  return push_point(lua);
}

static int add(lua_State *lua) {
  return combine(lua, LUA_OPADD);
}

static int subtract(lua_State *lua) {
  return combine(lua, LUA_OPSUB);
}

static int multiply(lua_State *lua) {
  lua_settop(lua, 2);
  int factor = lua_istable(lua, 1) ? 2 : 1;
  if (!is_coordinate(lua, factor) || !push_coordinates(lua, 3 - factor) ||
      greater(fabs(lua_tonumber(lua, 3)), fabs(lua_tonumber(lua, 4))) *
              fabs(lua_tonumber(lua, factor)) >
          COORDINATE_LIMIT)
    return call_plain(lua, 2);
  push_result(lua, 3, LUA_OPMUL, factor);
  push_result(lua, 4, LUA_OPMUL, factor);
  return push_point(lua);
}

static int look_up(lua_State *lua) {
  const char *key = lua_type(lua, 2) == LUA_TSTRING ? lua_tostring(lua, 2) : "";
  bool is_short = lua_rawlen(lua, 2) == 1;
  if (is_short && (*key == 'x' || *key == 'y')) {
    lua_rawgeti(lua, 1, *key == 'x' ? 1 : 2);
  } else if (lua_rawlen(lua, 2) == 6 && !strcmp(key, "length")) {
    lua_pushnumber(lua, vec_length(bind_vec(lua, 1)));
  } else if (lua_rawlen(lua, 2) == 5 && !strcmp(key, "angle")) {
    lua_pushnumber(lua, vec_angle(bind_vec(lua, 1)));
  } else {
    return call_plain(lua, 2);
  }
  return 1;
}

static int coordinates(lua_State *lua) {
  lua_settop(lua, 2);
  return push_coordinates(lua, 1) ? 2 : call_plain(lua, 2);
}

static int make(lua_State *lua) {
  lua_settop(lua, 2);
  return push_point(lua);
}

// (metatable, functions): replaces each function of the second table that has a quicker one here.
static int l_quicken(lua_State *lua) {
  static const luaL_Reg QUICK[] = {
      {"__add", add},       {"__sub", subtract},          {"__mul", multiply},
      {"__index", look_up}, {"coordinates", coordinates}, {"new", make}};
  for (size_t i = 0; i < COUNT_OF(QUICK); i++, lua_settop(lua, 2)) {
    lua_pushvalue(lua, 1);
    if (lua_getfield(lua, 2, QUICK[i].name) != LUA_TFUNCTION) continue;
    lua_pushcclosure(lua, QUICK[i].func, 2);
    lua_setfield(lua, 2, QUICK[i].name);
  }
  return 0;
}

// (x and y in turn, metatable): a list of points.
static int l_point_list(lua_State *lua) {
  const Column *coordinates = bind_object(lua, 1, &COLUMN_TYPE);
  lua_createtable(lua, (int)(coordinates->count / 2), 0);
  for (size_t i = 0; i < coordinates->count / 2; i++) {
    lua_createtable(lua, 2, 0);
    bind_push_xy(lua, ((const Vec *)coordinates->at)[i]);
    lua_rawseti(lua, -3, 2);
    lua_rawseti(lua, -2, 1);
    lua_pushvalue(lua, 2);
    lua_setmetatable(lua, -2);
    lua_rawseti(lua, -2, (lua_Integer)i + 1);
  }
  return 1;
}

const luaL_Reg BIND_POINTS[] = {
    {"point_list", l_point_list}, {"quicken_points", l_quicken}, {NULL, NULL}};
