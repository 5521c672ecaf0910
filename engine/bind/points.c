// The usual cases of the operations on points, which scripts call by the million. Anything else,
// and every error, is left to the function of the same name in scripts/craze/vec.lua.
#include "bind/bind.h"

#define META lua_upvalueindex(1)
#define PLAIN lua_upvalueindex(2)
#define METHODS lua_upvalueindex(3)

static int call_plain(lua_State *lua, int arguments) {
  lua_settop(lua, arguments);
  lua_pushvalue(lua, PLAIN);
  lua_insert(lua, 1);
  lua_call(lua, arguments, LUA_MULTRET);
  return lua_gettop(lua);
}

// Lua's arithmetic keeps integers as integers. Within the limit on coordinates a double holds them
// exactly, so it is enough to know which were.
typedef struct {
  double value;
  bool is_integer;
} Number;

// Of a value that is known to be a number. False if it is no coordinate.
static inline bool read_number(lua_State *lua, int index, Number *number) {
  double value = lua_tonumber(lua, index);
  if (!(fabs(value) <= COORDINATE_LIMIT)) return false;
  *number = (Number){value, value == (double)(lua_Integer)value && lua_isinteger(lua, index)};
  return true;
}

static inline bool read_entry(lua_State *lua, int table, int position, Number *number) {
  return lua_rawgeti(lua, table, position) == LUA_TNUMBER && read_number(lua, -1, number);
}

// Whether the value is a point or a plain { x, y }. If so, x and y are left on top of the stack.
// Calls into Lua take most of the time here, so nothing is popped.
static inline __attribute__((always_inline)) bool read_point(lua_State *lua, int index,
                                                             Number xy[2]) {
  bool is_pair = lua_getmetatable(lua, index)
                     ? lua_rawequal(lua, -1, META)
                     : lua_istable(lua, index) && lua_rawgeti(lua, index, 3) == LUA_TNIL;
  return is_pair && read_entry(lua, index, 1, &xy[0]) && read_entry(lua, index, 2, &xy[1]);
}

static inline void set_entry(lua_State *lua, int position, Number number) {
  if (number.is_integer)
    lua_pushinteger(lua, (lua_Integer)number.value);
  else
    lua_pushnumber(lua, number.value);
  lua_rawseti(lua, -2, position);
}

static inline int push_point(lua_State *lua, Number x, Number y) {
  lua_createtable(lua, 2, 0);
  set_entry(lua, 1, x);
  set_entry(lua, 2, y);
  lua_pushvalue(lua, META);
  lua_setmetatable(lua, -2);
  return 1;
}

static inline Number sum_of(Number a, Number b, double sign) {
  return (Number){a.value + sign * b.value, a.is_integer && b.is_integer};
}

static inline int combine(lua_State *lua, double sign) {
  Number a[2], b[2];
  if (!read_point(lua, 1, a) || !read_point(lua, 2, b)) return call_plain(lua, 2);
  return push_point(lua, sum_of(a[0], b[0], sign), sum_of(a[1], b[1], sign));
}

static int add(lua_State *lua) {
  return combine(lua, 1);
}

static int subtract(lua_State *lua) {
  return combine(lua, -1);
}

static int multiply(lua_State *lua) {
  int side = lua_type(lua, 2) == LUA_TNUMBER ? 2 : lua_type(lua, 1) == LUA_TNUMBER ? 1 : 0;
  Number xy[2], factor;
  if (!side || !read_number(lua, side, &factor) || !read_point(lua, 3 - side, xy))
    return call_plain(lua, 2);
  for (int i = 0; i < 2; i++) {
    xy[i] = (Number){xy[i].value * factor.value, xy[i].is_integer && factor.is_integer};
    if (fabs(xy[i].value) > COORDINATE_LIMIT) return call_plain(lua, 2);
  }
  return push_point(lua, xy[0], xy[1]);
}

static int divide(lua_State *lua) {
  Number xy[2], divisor;
  if (lua_type(lua, 2) != LUA_TNUMBER || !read_number(lua, 2, &divisor) || divisor.value == 0 ||
      !read_point(lua, 1, xy))
    return call_plain(lua, 2);
  return push_point(lua, (Number){xy[0].value / divisor.value, false},
                    (Number){xy[1].value / divisor.value, false});
}

static inline Vec read_own(lua_State *lua) {
  lua_rawgeti(lua, 1, 1);
  lua_rawgeti(lua, 1, 2);
  return (Vec){lua_tonumber(lua, -2), lua_tonumber(lua, -1)};
}

static int unit(lua_State *lua) {
  int arguments = lua_gettop(lua);
  if (!arguments || !lua_getmetatable(lua, 1) || !lua_rawequal(lua, -1, META))
    return call_plain(lua, arguments);
  Vec way = read_own(lua);
  double most = greater(fabs(way.x), fabs(way.y));
  if (!(most > 0 && most < INFINITY)) return call_plain(lua, 1);
  way = (Vec){way.x / most, way.y / most};
  double length = sqrt(way.x * way.x + way.y * way.y);
  return push_point(lua, (Number){way.x / length, false}, (Number){way.y / length, false});
}

static int look_up(lua_State *lua) {
  size_t size = 0;
  const char *key = lua_type(lua, 2) == LUA_TSTRING ? lua_tolstring(lua, 2, &size) : "";
  if (size == 1 && (*key == 'x' || *key == 'y')) {
    lua_rawgeti(lua, 1, *key == 'x' ? 1 : 2);
  } else if (size == 6 && !memcmp(key, "length", 6)) {
    lua_pushnumber(lua, vec_length(read_own(lua)));
  } else if (size == 5 && !memcmp(key, "angle", 5)) {
    lua_pushnumber(lua, vec_angle(read_own(lua)));
  } else {
    lua_pushvalue(lua, 2);
    if (lua_rawget(lua, METHODS) == LUA_TNIL) return call_plain(lua, 2);
  }
  return 1;
}

static int coordinates(lua_State *lua) {
  lua_settop(lua, 2);
  return read_point(lua, 1, (Number[2]){0}) ? 2 : call_plain(lua, 2);
}

// From any two values, unchecked.
static int make(lua_State *lua) {
  lua_settop(lua, 2);
  lua_createtable(lua, 2, 0);
  lua_insert(lua, 1);
  lua_rawseti(lua, 1, 2);
  lua_rawseti(lua, 1, 1);
  lua_pushvalue(lua, META);
  lua_setmetatable(lua, 1);
  return 1;
}

// (metatable, functions, methods): replaces each of the functions that has a quicker one here.
static int l_quicken(lua_State *lua) {
  static const luaL_Reg QUICK[] = {{"__add", add},
                                   {"__sub", subtract},
                                   {"__mul", multiply},
                                   {"__index", look_up},
                                   {"coordinates", coordinates},
                                   {"new", make},
                                   {"__div", divide},
                                   {"unit", unit}};
  for (size_t i = 0; i < COUNT_OF(QUICK); i++, lua_settop(lua, 3)) {
    lua_pushvalue(lua, 1);
    if (lua_getfield(lua, 2, QUICK[i].name) != LUA_TFUNCTION) continue;
    lua_pushvalue(lua, 3);
    lua_pushcclosure(lua, QUICK[i].func, 3);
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
