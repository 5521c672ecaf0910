#include "bind/bind.h"
#include "field/arithmetic.h"
#include "field/blur.h"
#include "field/distance.h"
#include "field/isoline.h"
#include "field/items.h"
#include "field/moved.h"
#include "field/noise.h"
#include "field/plain.h"

static const Field *field_at_index(lua_State *lua, int index) {
  return bind_object(lua, index, &FIELD_TYPE);
}

static int l_constant(lua_State *lua) {
  return bind_push(lua, field_constant(luaL_checknumber(lua, 1)));
}

int bind_push_field(lua_State *lua, Field *field) {
  bind_push(lua, field);
  if (field->depth > FIELD_MAX_DEPTH || field->cost > 10000)
    bind_raise(lua,
               "this field is made of too many others: at most 100 steps deep, and 10000 in all%s",
               field->is_prepared ? ". A move or a warp counts as 4 steps, and a blur as 21" : "");
  return 1;
}

static int l_operate(lua_State *lua) {
  Operator operation = (Operator)luaL_checkoption(lua, 1, NULL, OPERATOR_NAMES);
  return bind_push_field(lua,
                         field_operate(operation, field_at_index(lua, 2), field_at_index(lua, 3)));
}

// (field, placing)
static int l_moved(lua_State *lua) {
  return bind_push_field(lua, field_moved(field_at_index(lua, 1), bind_placing(lua, 2)));
}

static int l_warped(lua_State *lua) {
  return bind_push_field(
      lua, field_warped(field_at_index(lua, 1), field_at_index(lua, 2), field_at_index(lua, 3)));
}

static int l_blurred(lua_State *lua) {
  return bind_push_field(lua, field_blurred(field_at_index(lua, 1), luaL_checknumber(lua, 2)));
}

static int l_resampled(lua_State *lua) {
  return bind_push_field(lua, field_resampled(field_at_index(lua, 1), luaL_checknumber(lua, 2)));
}

// (shapes, values)
static int l_items(lua_State *lua) {
  return bind_push(lua, field_of_items(bind_shapes(lua, 1), bind_object(lua, 2, &COLUMN_TYPE)));
}

static int l_sample(lua_State *lua) {
  return bind_push_number(lua, field_at(field_at_index(lua, 1),
                                        (Vec){luaL_checknumber(lua, 2), luaL_checknumber(lua, 3)}));
}

// (field, xs, ys). Missing where the place is.
static int l_sample_columns(lua_State *lua) {
  const Field *field = field_at_index(lua, 1);
  const Column *xs = bind_object(lua, 2, &COLUMN_TYPE), *ys = bind_object(lua, 3, &COLUMN_TYPE);
  Column *values = column_new(xs->count);
  Vec *points = NEW(Vec, xs->count);
  for (size_t i = 0; i < xs->count; i++)
    if (!isnan(xs->at[i] + ys->at[i])) points[i] = (Vec){xs->at[i], ys->at[i]};
  field_sample(field, points, xs->count, values->at);
  for (size_t i = 0; i < xs->count; i++)
    if (isnan(xs->at[i] + ys->at[i])) values->at[i] = NAN;
  memory_free(points);
  return bind_push(lua, values);
}

// (field, box, side): the values at the centres of a grid over the box.
static int l_survey(lua_State *lua) {
  const Field *field = field_at_index(lua, 1);
  Box box = bind_box(lua, 2);
  size_t side = (size_t)luaL_checkinteger(lua, 3);
  Column *values = column_new(side * side);
  Vec *points = NEW(Vec, values->count);
  for (size_t row = 0; row < side; row++)
    for (size_t col = 0; col < side; col++)
      points[row * side + col] =
          (Vec){lerp(box.left, box.right, ((double)col + 0.5) / (double)side),
                lerp(box.top, box.bottom, ((double)row + 0.5) / (double)side)};
  field_sample(field, points, values->count, values->at);
  memory_free(points);
  return bind_push(lua, values);
}

static int l_linear(lua_State *lua) {
  return bind_push(lua, field_linear(bind_vec(lua, 1), bind_vec(lua, 2)));
}

static int l_radial(lua_State *lua) {
  return bind_push(lua, field_radial(bind_vec(lua, 1), luaL_checknumber(lua, 2)));
}

static int l_distance(lua_State *lua) {
  return bind_push(lua, field_distance(bind_shapes(lua, 1)));
}

static int l_coordinate(lua_State *lua) {
  return bind_push(lua, field_coordinate(lua_toboolean(lua, 1)));
}

// (values, cols, box)
static int l_table(lua_State *lua) {
  return bind_push(lua, field_table(bind_object(lua, 1, &COLUMN_TYPE),
                                    (size_t)luaL_checkinteger(lua, 2), bind_box(lua, 3)));
}

static int l_noise(lua_State *lua) {
  return bind_push(lua, field_noise((NoiseSpec){.seed = option_seed(lua, 1),
                                                .scale = option_number(lua, 1, "scale", 1),
                                                .octaves = (int)option_number(lua, 1, "octaves", 1),
                                                .warp = option_number(lua, 1, "warp", 0),
                                                .roughness = option_number(lua, 1, "roughness", 0),
                                                .fades = option_flag(lua, 1, "fade"),
                                                .flows = option_flag(lua, 1, "time"),
                                                .time = option_number(lua, 1, "time", 0),
                                                .loop = option_number(lua, 1, "loop", 0)}));
}

// (field, level, box, step, whether the level itself is left out)
static int l_area(lua_State *lua) {
  double level = luaL_checknumber(lua, 2);
  if (lua_toboolean(lua, 5)) level = nextafter(level, INFINITY);
  return bind_push(
      lua, isoline_area(field_at_index(lua, 1), level, bind_box(lua, 3), luaL_checknumber(lua, 4)));
}

// (field, level, box, step)
static int l_lines(lua_State *lua) {
  return bind_push(lua, isoline_lines(field_at_index(lua, 1), luaL_checknumber(lua, 2),
                                      bind_box(lua, 3), luaL_checknumber(lua, 4)));
}

const luaL_Reg BIND_FIELDS[] = {{"field_linear", l_linear},
                                {"field_radial", l_radial},
                                {"field_distance", l_distance},
                                {"field_coordinate", l_coordinate},
                                {"field_table", l_table},
                                {"field_noise", l_noise},
                                {"field_area", l_area},
                                {"field_lines", l_lines},
                                {"field_constant", l_constant},
                                {"field_operate", l_operate},
                                {"field_sample", l_sample},
                                {"field_sample_columns", l_sample_columns},
                                {"field_survey", l_survey},
                                {"field_moved", l_moved},
                                {"field_warped", l_warped},
                                {"field_blurred", l_blurred},
                                {"field_resampled", l_resampled},
                                {"field_items", l_items},
                                {NULL, NULL}};
