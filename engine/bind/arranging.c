// Flow lines, packed circles, triangles and prisms.
#include "bind/bind.h"
#include "field/flow.h"
#include "field/packing.h"
#include "geom/delaunay.h"
#include "geom/extrude.h"

static int l_flow(lua_State *lua) {
  FlowSpec spec = {.within = shapes_region(option_object(lua, 1, "within", &SHAPES_TYPE)),
                   .heading = option_object(lua, 1, "heading", &FIELD_TYPE),
                   .spacing = option_object(lua, 1, "spacing", &FIELD_TYPE),
                   .shortest = option_number(lua, 1, "shortest", NAN),
                   .longest = option_number(lua, 1, "longest", INFINITY),
                   .seed = option_seed(lua, 1)};
  Error error;
  Shapes *lines = flow_lines(&spec, &error);
  if (!lines) bind_raise(lua, "%s", error.text);
  return bind_push(lua, lines);
}

// The centres' x and y in turn, and the radii.
static int l_pack(lua_State *lua) {
  PackingSpec spec = {.within = option_object(lua, 1, "within", &SHAPES_TYPE),
                      .smallest = option_object(lua, 1, "smallest", &FIELD_TYPE),
                      .largest = option_object(lua, 1, "largest", &FIELD_TYPE),
                      .gap = option_number(lua, 1, "gap", 0),
                      .seed = option_seed(lua, 1)};
  Points centers = {0};
  Numbers radii = {0};
  Error error;
  bool ok = pack_circles(&spec, &centers, &radii, &error);
  Column *columns[] = {column_of_points(&centers), column_take(&radii)};
  for (size_t i = 0; i < COUNT_OF(columns); i++) bind_push(lua, columns[i]);
  if (!ok) bind_raise(lua, "%s", error.text);
  return 2;
}

// (x and y in turn): the triangles, and the positions of their three corners in turn.
static int l_delaunay(lua_State *lua) {
  const Column *sites = bind_object(lua, 1, &COLUMN_TYPE);
  const Vec *points = (const Vec *)sites->at;
  Indices corners = delaunay_triangles(points, sites->count / 2);
  Shapes *triangles = shapes_new();
  triangles->tidy = triangles->disjoint = true;
  for (const uint32_t *at = corners.at; at < corners.at + corners.count; at += 3) {
    shapes_add_points(triangles, (Vec[]){points[at[0]], points[at[1]], points[at[2]]}, 3, true);
    shapes_end_item(triangles);
  }
  Column *positions = column_of_indices(corners.at, corners.count, 1);
  array_free(&corners);
  bind_push(lua, triangles);
  return 1 + bind_push(lua, positions);
}

// (shapes, heights, angle): the faces, and their columns top, facing and position of the item.
static int l_extrude(lua_State *lua) {
  Extrusion made;
  Error error;
  bool ok = shapes_extrude(bind_shapes(lua, 1), bind_per_item(lua, 2), luaL_checknumber(lua, 3),
                           &made, &error);
  Column *columns[] = {column_take(&made.tops), column_take(&made.facings),
                       column_take(&made.items)};
  for (size_t i = 0; i < COUNT_OF(columns); i++) bind_push(lua, columns[i]);
  bind_push_shapes(lua, made.faces);
  if (!ok) bind_raise(lua, "%s", error.text);
  lua_rotate(lua, -4, 1);
  return 4;
}

const luaL_Reg BIND_ARRANGING[] = {{"flow", l_flow},
                                   {"pack", l_pack},
                                   {"delaunay", l_delaunay},
                                   {"extrude", l_extrude},
                                   {NULL, NULL}};
