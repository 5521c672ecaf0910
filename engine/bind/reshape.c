// Changing and combining shapes, and tiling areas with them.
#include "geom/reshape.h"

#include "bind/bind.h"
#include "field/scatter.h"
#include "geom/boolean.h"
#include "geom/curve.h"
#include "geom/hatch.h"
#include "geom/offset.h"
#include "geom/voronoi.h"

static int l_combine(lua_State *lua) {
  Boolean operation = (Boolean)luaL_checkoption(lua, 3, NULL, BOOLEAN_NAMES);
  return bind_push(lua, shapes_combined(bind_shapes(lua, 1), bind_shapes(lua, 2), operation));
}

static int l_offset(lua_State *lua) {
  Join join = (Join)luaL_checkoption(lua, 3, JOIN_NAMES[0], JOIN_NAMES);
  return bind_push_shapes(lua, shapes_offset(bind_shapes(lua, 1), bind_per_item(lua, 2), join));
}

static int l_outline(lua_State *lua) {
  Stroke stroke = bind_stroke(lua, 2);
  return bind_push_shapes(lua, shapes_outlined(bind_shapes(lua, 1), &stroke));
}

static int l_reshape(lua_State *lua) {
  Reshape how = (Reshape)luaL_checkoption(lua, 2, NULL, RESHAPE_NAMES);
  return bind_push(lua, shapes_reshaped(bind_shapes(lua, 1), how, bind_per_item(lua, 3)));
}

static int l_trim(lua_State *lua) {
  return bind_push(
      lua, shapes_trimmed(bind_shapes(lua, 1), bind_per_item(lua, 2), bind_per_item(lua, 3)));
}

static int l_hatch(lua_State *lua) {
  Error error;
  Shapes *lines =
      shapes_hatched(bind_shapes(lua, 1), bind_per_item(lua, 2), bind_per_item(lua, 3), &error);
  if (!lines) bind_raise(lua, "%s", error.text);
  return bind_push(lua, lines);
}

// (shapes, field, field): every point moved by the fields' values there.
static int l_displace(lua_State *lua) {
  const Field *fields[] = {bind_object(lua, 2, &FIELD_TYPE), bind_object(lua, 3, &FIELD_TYPE)};
  const Shapes *shapes = bind_shapes(lua, 1);
  Shapes *moved = shapes_copy(shapes);
  double *shifts = NEW(double, shapes->points.count);
  for (int axis = 0; axis < 2; axis++) {
    field_sample(fields[axis], shapes->points.at, shapes->points.count, shifts);
    for (size_t i = 0; i < shapes->points.count; i++)
      if (!isnan(shifts[i])) *(axis ? &moved->points.at[i].y : &moved->points.at[i].x) += shifts[i];
  }
  memory_free(shifts);
  return bind_push_shapes(lua, moved);
}

// (shapes, fn): every point replaced by fn(x, y), which returns x and y.
static int l_map_points(lua_State *lua) {
  Shapes *moved = shapes_copy(bind_shapes(lua, 1));
  bind_push(lua, moved);
  for (size_t i = 0; i < moved->points.count; i++, lua_pop(lua, 2)) {
    lua_pushvalue(lua, 2);
    lua_call(lua, bind_push_xy(lua, moved->points.at[i]), 2);
    moved->points.at[i] = (Vec){lua_tonumber(lua, -2), lua_tonumber(lua, -1)};
  }
  return 1;
}

// (box, {cols, rows}, {gap across, gap down})
static int l_grid(lua_State *lua) {
  Box box = bind_box(lua, 1);
  Vec counts = bind_vec(lua, 2), gap = bind_vec(lua, 3);
  Shapes *cells = shapes_new();
  cells->tidy = cells->disjoint = true;
  for (int row = 0; row < (int)counts.y; row++) {
    for (int col = 0; col < (int)counts.x; col++) {
      Box cell = {lerp(box.left, box.right + gap.x, col / counts.x),
                  lerp(box.top, box.bottom + gap.y, row / counts.y),
                  lerp(box.left, box.right + gap.x, (col + 1) / counts.x) - gap.x,
                  lerp(box.top, box.bottom + gap.y, (row + 1) / counts.y) - gap.y};
      if (box_width(cell) > 0 && box_height(cell) > 0) shapes_add_rect(cells, cell);
      shapes_end_item(cells);
    }
  }
  return bind_push(lua, cells);
}

// Whether the area is exactly its bounds, so that nothing made within those needs cutting.
static int l_is_box(lua_State *lua) {
  lua_pushboolean(lua, shapes_region(bind_shapes(lua, 1))->is_box);
  return 1;
}

// (x and y in turn, box)
static int l_voronoi(lua_State *lua) {
  const Column *sites = bind_object(lua, 1, &COLUMN_TYPE);
  return bind_push(lua, voronoi_cells((const Vec *)sites->at, sites->count / 2, bind_box(lua, 2)));
}

// (shapes, field, seed): x and y in turn.
static int l_scatter(lua_State *lua) {
  const Field *spacing = bind_object(lua, 2, &FIELD_TYPE);
  const Region *region = shapes_region(bind_shapes(lua, 1));
  uint64_t seed = (uint64_t)luaL_checkinteger(lua, 3);
  Points points = {0};
  Error error;
  bool ok = scatter_points(region, spacing, seed, &points, &error);
  bind_push(lua, column_of_points(&points));
  if (!ok) bind_raise(lua, "%s", error.text);
  return 1;
}

// (x and y in turn, radii): a circle round each point, and an empty item where there is no radius.
static int l_dots(lua_State *lua) {
  const Column *centers = bind_object(lua, 1, &COLUMN_TYPE);
  PerItem radii = bind_per_item(lua, 2);
  Shapes *dots = shapes_new();
  dots->tidy = true;
  for (size_t i = 0; i < centers->count / 2; i++) {
    double radius = per_item(radii, i);
    if (radius > 0) shapes_add_ellipse(dots, ((const Vec *)centers->at)[i], (Vec){radius, radius});
    shapes_end_item(dots);
  }
  return bind_push(lua, dots);
}

const luaL_Reg BIND_RESHAPE[] = {{"combine", l_combine},   {"offset", l_offset},
                                 {"outline", l_outline},   {"reshape", l_reshape},
                                 {"trim", l_trim},         {"hatch", l_hatch},
                                 {"displace", l_displace}, {"map_points", l_map_points},
                                 {"grid", l_grid},         {"is_box", l_is_box},
                                 {"voronoi", l_voronoi},   {"scatter", l_scatter},
                                 {"dots", l_dots},         {NULL, NULL}};
