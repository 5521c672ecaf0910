// Paints that are made from other paints and fields, and reading a paint's colours.
#include "bind/bind.h"
#include "paint/mix.h"
#include "paint/moved.h"
#include "paint/points.h"
#include "paint/relief.h"
#include "paint/shader.h"

enum { MOST_WEIGHT = 120 };

static const Paint *paint_at(lua_State *lua, int index) {
  return bind_object(lua, index, &PAINT_TYPE);
}

static const Field *field_argument(lua_State *lua, int index) {
  return bind_object(lua, index, &FIELD_TYPE);
}

static int push_paint(lua_State *lua, Paint *paint) {
  bind_push(lua, paint);
  if (paint->weight > MOST_WEIGHT)
    bind_raise(lua,
               "this paint is made of too many others: at most %d, where a move or a warp counts "
               "as 10; draw some of them as fills of their own",
               MOST_WEIGHT);
  return 1;
}

// (paint, placing)
static int l_moved(lua_State *lua) {
  return push_paint(lua, paint_moved(paint_at(lua, 1), bind_placing(lua, 2)));
}

static int l_warped(lua_State *lua) {
  return push_paint(lua,
                    paint_warped(paint_at(lua, 1), field_argument(lua, 2), field_argument(lua, 3)));
}

static int l_mixed(lua_State *lua) {
  return push_paint(lua, paint_mixed(paint_at(lua, 1), paint_at(lua, 2), field_argument(lua, 3)));
}

static int l_relief(lua_State *lua) {
  return push_paint(
      lua, paint_relief(&(ReliefSpec){.height = option_object(lua, 1, "height", &FIELD_TYPE),
                                      .gloss = option_object(lua, 1, "gloss", &FIELD_TYPE),
                                      .metal = option_object(lua, 1, "metal", &FIELD_TYPE),
                                      .color = option_object(lua, 1, "color", &PAINT_TYPE),
                                      .heading = option_number(lua, 1, "light", 0),
                                      .elevation = option_number(lua, 1, "elevation", 0),
                                      .reach = option_number(lua, 1, "shadows", 0),
                                      .print_pixel = option_number(lua, 1, "print_pixel", 0)}));
}

// (xs, ys, size, opacity, paint): the paint, and the box round it unless that is empty.
static int l_points(lua_State *lua) {
  PointsSpec spec = {bind_object(lua, 1, &COLUMN_TYPE), bind_object(lua, 2, &COLUMN_TYPE),
                     bind_per_item(lua, 3), bind_per_item(lua, 4), paint_at(lua, 5)};
  Box box = points_bounds(&spec);
  if (box_is_empty(box)) return 0;
  bind_push(lua, paint_points(&spec));
  return 1 + bind_push_xy(lua, (Vec){box.left, box.top}) +
         bind_push_xy(lua, (Vec){box.right, box.bottom});
}

// (paint, box, pixel)
static int l_prepared(lua_State *lua) {
  return bind_push(lua,
                   shader_prepared(paint_at(lua, 1), bind_box(lua, 2), luaL_checknumber(lua, 3)));
}

// (shader, pixel, xs, ys): a colour for each place, which is clear where the place is missing.
static int l_sample(lua_State *lua) {
  const Shader *shader = bind_object(lua, 1, &SHADER_TYPE);
  double pixel = luaL_checknumber(lua, 2);
  const Column *xs = bind_object(lua, 3, &COLUMN_TYPE), *ys = bind_object(lua, 4, &COLUMN_TYPE);
  Vec *points = NEW(Vec, xs->count);
  Tone *tones = NEW(Tone, xs->count);
  Rgba *colors = NEW(Rgba, xs->count);
  for (size_t i = 0; i < xs->count; i++)
    if (!isnan(xs->at[i] + ys->at[i])) points[i] = (Vec){xs->at[i], ys->at[i]};
  shader_sample(shader, points, xs->count, pixel, tones);
  for (size_t i = 0; i < xs->count; i++)
    if (tones[i][3] && !isnan(xs->at[i] + ys->at[i])) colors[i] = color_pack(tone_color(tones[i]));
  memory_free(tones);
  memory_free(points);
  return bind_push(lua, paint_per_item(colors, xs->count));
}

const luaL_Reg BIND_MATERIALS[] = {{"paint_moved", l_moved},   {"paint_warped", l_warped},
                                   {"paint_mixed", l_mixed},   {"paint_relief", l_relief},
                                   {"paint_points", l_points}, {"paint_prepared", l_prepared},
                                   {"paint_sample", l_sample}, {NULL, NULL}};
