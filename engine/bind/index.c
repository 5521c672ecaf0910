#include "bind/bind.h"
#include "geom/spatial_index.h"

static SpatialIndex *index_at(lua_State *lua) {
  return bind_object(lua, 1, &SPATIAL_INDEX_TYPE);
}

static Vec point_at(lua_State *lua) {
  return (Vec){lua_tonumber(lua, 2), lua_tonumber(lua, 3)};
}

static int l_new(lua_State *lua) {
  return bind_push(lua, spatial_index_new());
}

// (index, x, y, shapes or nil): the id.
static int l_add(lua_State *lua) {
  size_t id = spatial_index_add(index_at(lua), point_at(lua), bind_optional(lua, 4, &SHAPES_TYPE));
  return bind_push_number(lua, (double)id + 1);
}

// (index, x, y, radius): a list of ids.
static int l_near(lua_State *lua) {
  const Indices *ids = spatial_index_near(index_at(lua), point_at(lua), lua_tonumber(lua, 4));
  lua_createtable(lua, (int)ids->count, 0);
  for (size_t i = 0; i < ids->count; i++) {
    lua_pushinteger(lua, (lua_Integer)ids->at[i] + 1);
    lua_rawseti(lua, -2, (lua_Integer)i + 1);
  }
  return 1;
}

// (index, x, y): the distance, or nil.
static int l_nearest(lua_State *lua) {
  double distance = 0;
  uint32_t id = spatial_index_nearest(index_at(lua), point_at(lua), &distance);
  return bind_push_number(lua, id == NONE ? NAN : distance);
}

const luaL_Reg BIND_INDEX[] = {{"index", l_new},
                               {"index_add", l_add},
                               {"index_near", l_near},
                               {"index_distance", l_nearest},
                               {NULL, NULL}};
