// Making, moving and measuring shapes.
#include "bind/bind.h"
#include "geom/along.h"
#include "geom/borders.h"
#include "geom/curve.h"
#include "geom/inside.h"
#include "geom/item_index.h"
#include "geom/measure.h"
#include "geom/overlay.h"
#include "geom/path_data.h"
#include "geom/region.h"
#include "geom/segments.h"
#include "geom/spline.h"

static int push_one(lua_State *lua, Shapes *shape, bool tidy) {
  shapes_end_item(shape);
  shape->tidy = tidy;
  return bind_push_shapes(lua, shape);
}

static int l_rect(lua_State *lua) {
  Box box = bind_box(lua, 1);
  Shapes *shape = shapes_new();
  if (box_width(box) > 0 || box_height(box) > 0) shapes_add_rect(shape, box);
  return push_one(lua, shape, true);
}

static int l_ellipse(lua_State *lua) {
  Vec center = bind_vec(lua, 1), radii = bind_vec(lua, 2);
  Shapes *shape = shapes_new();
  if (radii.x > 0 || radii.y > 0) shapes_add_ellipse(shape, center, radii);
  return push_one(lua, shape, true);
}

// (center, radius, from, sweep)
static int l_arc(lua_State *lua) {
  Vec center = bind_vec(lua, 1);
  double radius = luaL_checknumber(lua, 2), from = luaL_checknumber(lua, 3),
         sweep = luaL_checknumber(lua, 4);
  Shapes *shape = shapes_new();
  shapes_move_to(shape, vec_step(center, vec_heading(from), radius));
  if (sweep != 0)
    shapes_arc_to(shape, &(Matrix){radius, 0, 0, radius, center.x, center.y}, from, sweep);
  return push_one(lua, shape, true);
}

// A column of the x and y of each point in a list, or nil unless every one is plainly {x, y}.
static int l_plain_points(lua_State *lua) {
  Column *flat = column_new(2 * lua_rawlen(lua, 1));
  bind_push(lua, flat);
  for (size_t i = 0; i < flat->count; i += 2, lua_pop(lua, 3)) {
    if (lua_rawgeti(lua, 1, (lua_Integer)i / 2 + 1) != LUA_TTABLE || lua_rawlen(lua, -1) != 2)
      return 0;
    for (int axis = 0; axis < 2; axis++) {
      if (lua_rawgeti(lua, -1 - axis, axis + 1) != LUA_TNUMBER) return 0;
      if (!(fabs(flat->at[i + (size_t)axis] = lua_tonumber(lua, -1)) <= COORDINATE_LIMIT)) return 0;
    }
  }
  return 1;
}

// (x and y in turn, closed)
static int l_polyline(lua_State *lua) {
  const Column *coordinates = bind_object(lua, 1, &COLUMN_TYPE);
  bool closed = lua_toboolean(lua, 2);
  Shapes *shape = shapes_new();
  shapes_add_points(shape, (const Vec *)coordinates->at, coordinates->count / 2, closed);
  return push_one(lua, shape,
                  !closed || ring_is_surely_simple(shape->points.at, shape->points.count));
}

static int l_path(lua_State *lua) {
  const char *data = luaL_checkstring(lua, 1);
  Error error;
  Shapes *shape = shapes_new();
  bool ok = path_data_parse(data, shape, &error);
  push_one(lua, shape, false);
  if (!ok) bind_raise(lua, "%s", error.text);
  return 1;
}

static int l_count(lua_State *lua) {
  return bind_push_number(lua, (double)shapes_count(bind_shapes(lua, 1)));
}

static int l_select(lua_State *lua) {
  const Shapes *shapes = bind_shapes(lua, 1);
  size_t count = 0;
  const uint32_t *items = bind_positions(lua, 2, shapes_count(shapes), &count);
  return bind_push(lua, shapes_select(shapes, items, count));
}

// The items of a list of Shapes, as one.
static int l_concatenate(lua_State *lua) {
  size_t count = lua_rawlen(lua, 1);
  Shapes *all = shapes_new();
  all->tidy = true;
  bind_push(lua, all);
  for (size_t i = 1; i <= count; i++, lua_pop(lua, 1)) {
    lua_rawgeti(lua, 1, (lua_Integer)i);
    shapes_add_items(all, bind_shapes(lua, -1));
  }
  return 1;
}

// As many items, all empty.
static int l_emptied(lua_State *lua) {
  const Shapes *shapes = bind_shapes(lua, 1);
  Shapes *emptied = shapes_new_like(shapes);
  while (shapes_count(emptied) < shapes_count(shapes)) shapes_end_item(emptied);
  return bind_push(lua, emptied);
}

static int l_same(lua_State *lua) {
  Hash a = shapes_digest(bind_shapes(lua, 1)), b = shapes_digest(bind_shapes(lua, 2));
  lua_pushboolean(lua, a.low == b.low && a.high == b.high);
  return 1;
}

static int l_inside_point(lua_State *lua) {
  return bind_push_xy(lua, inside_point(bind_shapes(lua, 1), 0));
}

static int l_merged(lua_State *lua) {
  return bind_push(lua, object_keep(shapes_merged(bind_shapes(lua, 1))));
}

// Also returns the position of the item that each part came from.
static int l_parts(lua_State *lua) {
  Indices owners = {0};
  bind_push(lua, shapes_parts(bind_shapes(lua, 1), &owners));
  bind_push(lua, column_of_indices(owners.at, owners.count, 1));
  array_free(&owners);
  return 2;
}

// (shapes, {scale_x, scale_y, mirror, angle, dx, dy, about}). The scaling is along axes turned by
// `mirror`. Without `about`, each item goes about its own centre. A missing entry changes nothing.
static int l_transform(lua_State *lua) {
  static const char *const NAMES[] = {"scale_x", "scale_y", "mirror", "angle", "dx", "dy"};
  const Shapes *shapes = bind_shapes(lua, 1);
  PerItem given[COUNT_OF(NAMES)];
  int about = option(lua, 2, "about");
  bool uniform = !lua_isnil(lua, about);
  Vec center = uniform ? bind_vec(lua, about) : (Vec){0, 0};
  bool varies = !uniform;
  for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
    int index = option(lua, 2, NAMES[i]);
    given[i] = lua_isnil(lua, index) ? (PerItem){NULL, NAN} : bind_per_item(lua, index);
    varies |= given[i].column != NULL;
  }
  Shapes *moved = shapes_copy(shapes);
  moved->disjoint &= !varies;
  Matrix matrix = MATRIX_IDENTITY;
  for (size_t item = 0; item < shapes_count(shapes); item++) {
    if (item == 0 || varies) {
      double v[COUNT_OF(NAMES)];
      for (size_t i = 0; i < COUNT_OF(NAMES); i++)
        v[i] = isnan(per_item(given[i], item)) ? i < 2 : per_item(given[i], item);
      if (!uniform) center = box_center(item_bounds(shapes, item));
      matrix = matrix_about(center, (Vec){v[0], v[1]}, v[3] + 2 * v[2]);
      matrix.dx += v[4];
      matrix.dy += v[5];
    }
    shapes_move_item(moved, item, &matrix);
  }
  return bind_push_shapes(lua, moved);
}

// Nothing for empty shapes.
static int l_bounds(lua_State *lua) {
  Box box = shapes_bounds(bind_shapes(lua, 1));
  if (box_is_empty(box)) return 0;
  bind_push_xy(lua, (Vec){box.left, box.top});
  return 2 + bind_push_xy(lua, (Vec){box.right, box.bottom});
}

// A column of one measure for each item.
static int l_measure(lua_State *lua) {
  enum { LENGTH, AREA, X, Y };
  const Shapes *given = bind_shapes(lua, 1);
  int what =
      luaL_checkoption(lua, 2, NULL, (const char *const[]){"length", "area", "x", "y", NULL});
  Shapes *shapes = what == LENGTH ? object_keep(given) : shapes_tidied(given);
  Column *column = column_new(shapes_count(shapes));
  for (size_t item = 0; item < column->count; item++) {
    if (what == LENGTH)
      column->at[item] = item_length(shapes, item);
    else if (what == AREA)
      column->at[item] = fabs(item_signed_area(shapes, item));
    if (what < X) continue;
    Vec centroid =
        items_centroid(shapes_item_is_empty(shapes, item) ? given : shapes, item, item + 1);
    column->at[item] = what == X ? centroid.x : centroid.y;
  }
  object_drop(shapes);
  return bind_push(lua, column);
}

static int l_centroid(lua_State *lua) {
  const Shapes *given = bind_shapes(lua, 1);
  Shapes *shapes = shapes_tidied(given);
  Vec centroid = items_centroid(shapes->points.count ? shapes : given, 0, shapes_count(shapes));
  object_drop(shapes);
  return bind_push_xy(lua, centroid);
}

// The position of the last item that holds the point, or nil.
static int l_item_at(lua_State *lua) {
  uint32_t item = shapes_item_at(bind_shapes(lua, 1), bind_vec(lua, 2));
  return bind_push_number(lua, item == NONE ? NAN : item + 1.0);
}

// (shapes, share): x, y and the heading, along all the items in turn.
static int l_along(lua_State *lua) {
  double heading = 0;
  bind_push_xy(lua, shapes_along(bind_shapes(lua, 1), luaL_checknumber(lua, 2), &heading));
  return 2 + bind_push_number(lua, heading);
}

// A list with, for each contour, its x and y in turn and `closed`.
static int l_contours(lua_State *lua) {
  Shapes *flat = shapes_flat(bind_shapes(lua, 1));
  bind_push(lua, flat);
  lua_createtable(lua, (int)flat->contours.count, 0);
  for (size_t i = 0; i < flat->contours.count; i++) {
    const Contour *contour = &flat->contours.at[i];
    const double *coordinates = (const double *)contour_points(flat, contour);
    lua_createtable(lua, 2 * (int)contour->count, 1);
    for (lua_Integer k = 0; k < 2 * (lua_Integer)contour->count; k++) {
      bind_push_number(lua, coordinates[k]);
      lua_rawseti(lua, -2, k + 1);
    }
    lua_pushboolean(lua, contour->closed);
    lua_setfield(lua, -2, "closed");
    lua_rawseti(lua, -2, (lua_Integer)i + 1);
  }
  return 1;
}

// (from xs, from ys, to xs, to ys)
static int l_segments(lua_State *lua) {
  PointColumns from = {bind_object(lua, 1, &COLUMN_TYPE), bind_object(lua, 2, &COLUMN_TYPE)},
               to = {bind_object(lua, 3, &COLUMN_TYPE), bind_object(lua, 4, &COLUMN_TYPE)};
  return bind_push_shapes(lua, shapes_segments(from, to));
}

// The lines, and the positions of the items on their two sides.
static int l_borders(lua_State *lua) {
  Shapes *tidied = shapes_tidied(bind_shapes(lua, 1));
  Borders borders = borders_find(tidied);
  Indices sides[2] = {0};
  bind_push(lua, borders_shared(&borders, &sides[0], &sides[1]));
  for (int i = 0; i < 2; i++) {
    bind_push(lua, column_of_indices(sides[i].at, sides[i].count, 1));
    array_free(&sides[i]);
  }
  borders_free(&borders);
  object_drop(tidied);
  return 3;
}

// (lines, the least turn that stays a corner)
static int l_splined(lua_State *lua) {
  return bind_push(lua, lines_splined(bind_shapes(lua, 1), luaL_checknumber(lua, 2)));
}

const luaL_Reg BIND_SHAPES[] = {{"borders", l_borders},
                                {"splined", l_splined},
                                {"rect", l_rect},
                                {"ellipse", l_ellipse},
                                {"arc", l_arc},
                                {"plain_points", l_plain_points},
                                {"polyline", l_polyline},
                                {"segments", l_segments},
                                {"path", l_path},
                                {"count", l_count},
                                {"select", l_select},
                                {"concatenate", l_concatenate},
                                {"emptied", l_emptied},
                                {"same_shapes", l_same},
                                {"inside_point", l_inside_point},
                                {"merged", l_merged},
                                {"parts", l_parts},
                                {"transform", l_transform},
                                {"bounds", l_bounds},
                                {"measure", l_measure},
                                {"centroid", l_centroid},
                                {"item_at", l_item_at},
                                {"along", l_along},
                                {"contours", l_contours},
                                {NULL, NULL}};
