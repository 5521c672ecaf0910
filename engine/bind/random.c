#include "base/dice.h"
#include "bind/bind.h"

static Random *stream_at(lua_State *lua) {
  luaL_checktype(lua, 1, LUA_TUSERDATA);
  return lua_touserdata(lua, 1);
}

static uint64_t seed_of(lua_State *lua) {
  size_t size = 0;
  const char *name = luaL_checklstring(lua, 1, &size);
  Hash hash = hash_of("stream");
  hash_bytes(&hash, name, size);
  return hash.low;
}

static int l_seed_of(lua_State *lua) {
  lua_pushinteger(lua, (lua_Integer)seed_of(lua));
  return 1;
}

static int l_stream(lua_State *lua) {
  uint64_t seed = lua_isinteger(lua, 1) ? (uint64_t)lua_tointeger(lua, 1) : seed_of(lua);
  *(Random *)lua_newuserdatauv(lua, sizeof(Random), 0) = random_from(seed);
  return 1;
}

static int l_unit(lua_State *lua) {
  lua_pushnumber(lua, random_unit(stream_at(lua)));
  return 1;
}

// From low to high inclusive. The full range of integers has a count that wraps to 0.
static int l_integer(lua_State *lua) {
  uint64_t low = (uint64_t)luaL_checkinteger(lua, 2);
  uint64_t count = (uint64_t)luaL_checkinteger(lua, 3) - low + 1;
  lua_pushinteger(lua, (lua_Integer)(count ? low + random_below(stream_at(lua), count)
                                           : random_bits(stream_at(lua))));
  return 1;
}

static int l_normal(lua_State *lua) {
  lua_pushnumber(lua, random_normal(stream_at(lua), 1));
  return 1;
}

static int l_roll(lua_State *lua) {
  Dice dice;
  Error error;
  if (!dice_parse(luaL_checkstring(lua, 2), &dice, &error)) bind_raise(lua, "%s", error.text);
  if (dice.is_test)
    lua_pushboolean(lua, dice_pass(&dice, stream_at(lua)));
  else
    lua_pushinteger(lua, dice_roll(&dice, stream_at(lua)));
  return 1;
}

static int l_column(lua_State *lua) {
  Random *random = stream_at(lua);
  Column *column = column_new_unset((size_t)luaL_checkinteger(lua, 2));
  for (size_t i = 0; i < column->count; i++) column->at[i] = random_unit(random);
  return bind_push(lua, column);
}

const luaL_Reg BIND_RANDOM[] = {{"seed_of", l_seed_of},      {"stream", l_stream},
                                {"random_unit", l_unit},     {"random_integer", l_integer},
                                {"random_normal", l_normal}, {"random_roll", l_roll},
                                {"random_column", l_column}, {NULL, NULL}};
