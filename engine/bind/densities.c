// Chaos games, and the pictures of their density.
#include "bind/bind.h"
#include "fractal/density/chaos.h"
#include "fractal/density/exposure.h"

// A list of { name, parameter, default, ... }.
static int l_variations(lua_State *lua) {
  lua_newtable(lua);
  for (int i = 0; VARIATIONS[i].name; i++) {
    lua_newtable(lua);
    lua_pushstring(lua, VARIATIONS[i].name);
    lua_rawseti(lua, -2, 1);
    for (int k = 0; k < MOST_PARAMETERS && VARIATIONS[i].parameters[k]; k++) {
      lua_pushstring(lua, VARIATIONS[i].parameters[k]);
      lua_rawseti(lua, -2, 2 * k + 2);
      lua_pushnumber(lua, VARIATIONS[i].defaults[k]);
      lua_rawseti(lua, -2, 2 * k + 3);
    }
    lua_rawseti(lua, -2, i + 1);
  }
  return 1;
}

// From the table on top of the stack. Each variation is { kind, weight, parameters... }.
static void read_transform(lua_State *lua, Transform *transform) {
  int top = lua_gettop(lua);
  *transform = (Transform){.affine = bind_matrix(lua, option(lua, top, "affine")),
                           .post = bind_matrix(lua, option(lua, top, "post")),
                           .weight = option_number(lua, top, "weight", 1),
                           .color = option_number(lua, top, "color", 0),
                           .color_speed = option_number(lua, top, "color_speed", 0.5),
                           .opacity = option_number(lua, top, "opacity", 1)};
  for (int i = 0; i < MOST_TRANSFORMS; i++) transform->chaos[i] = 1;
  bind_numbers(lua, option(lua, top, "chaos"), transform->chaos, MOST_TRANSFORMS);
  int list = option(lua, top, "variations");
  while (transform->variation_count < MOST_VARIATIONS &&
         lua_rawgeti(lua, list, transform->variation_count + 1) == LUA_TTABLE) {
    double v[2 + MOST_PARAMETERS] = {0};
    bind_numbers(lua, lua_gettop(lua), v, COUNT_OF(v));
    Variation *variation = &transform->variations[transform->variation_count++];
    *variation = (Variation){.kind = (int)v[0] - 1, .weight = (float)v[1]};
    for (int i = 0; i < MOST_PARAMETERS; i++) variation->parameters[i] = (float)v[2 + i];
    lua_settop(lua, list);
  }
  lua_settop(lua, top - 1);
}

static int l_chaos(lua_State *lua) {
  int list = option(lua, 1, "transforms");
  ChaosSpec spec = {.count = lua_rawlen(lua, list),
                    .settling = (int)option_number(lua, 1, "settling", 20),
                    .seed = option_seed(lua, 1)};
  const Ramp *ramp = option_object(lua, 1, "palette", &RAMP_TYPE);
  for (int i = 0; i < 256; i++) spec.palette[i] = ramp ? ramp_rgba(ramp, i / 255.0) : 0xffffffff;
  Transform *transforms = bind_scratch(lua, spec.count + 1, sizeof(Transform));
  spec.transforms = transforms;
  for (size_t i = 0; i < spec.count; i++) {
    lua_rawgeti(lua, list, (lua_Integer)i + 1);
    read_transform(lua, &transforms[i]);
  }
  if (lua_istable(lua, option(lua, 1, "final"))) {
    read_transform(lua, &transforms[spec.count]);
    spec.final = &transforms[spec.count];
  }
  return bind_push(lua, chaos_new(&spec));
}

// (source, outliers): how evenly it fills its box, and that box's sides. Nothing when all is lost.
static int l_survey(lua_State *lua) {
  PointSurvey survey =
      point_source_survey(bind_object(lua, 1, &POINT_SOURCE_TYPE), luaL_checknumber(lua, 2));
  if (box_is_empty(survey.box)) return 0;
  bind_push_number(lua, survey.cover);
  bind_push_xy(lua, (Vec){survey.box.left, survey.box.top});
  return 3 + bind_push_xy(lua, (Vec){survey.box.right, survey.box.bottom});
}

// A paint when there is a `gamma`, and otherwise a field.
static int l_expose(lua_State *lua) {
  ExposureSpec spec = {.source = option_object(lua, 1, "source", &POINT_SOURCE_TYPE),
                       .to_page = bind_matrix(lua, option(lua, 1, "to_page")),
                       .frame = bind_box(lua, option(lua, 1, "frame")),
                       .resolution = option_number(lua, 1, "resolution", 1),
                       .samples = option_number(lua, 1, "samples", 1),
                       .brightness = option_number(lua, 1, "brightness", 0),
                       .gamma = option_number(lua, 1, "gamma", 0),
                       .gamma_threshold = option_number(lua, 1, "gamma_threshold", 0),
                       .vibrancy = option_number(lua, 1, "vibrancy", 0),
                       .smooths = option_flag(lua, 1, "smooth"),
                       .background = color_unpack((Rgba)option_number(lua, 1, "background", 0))};
  return bind_push(lua, spec.gamma > 0 ? (void *)exposure_paint(&spec) : exposure_field(&spec));
}

// (shapes, matrices): all the items under the first matrix, then all under the second, and so on.
static int l_copies(lua_State *lua) {
  const Shapes *shapes = bind_shapes(lua, 1);
  size_t count = lua_rawlen(lua, 2);
  Matrix *matrices = bind_scratch(lua, count, sizeof(Matrix));
  for (size_t i = 0; i < count; i++, lua_pop(lua, 1)) {
    lua_rawgeti(lua, 2, (lua_Integer)i + 1);
    matrices[i] = bind_matrix(lua, lua_gettop(lua));
  }
  if ((double)count * (double)(shapes->points.count + shapes_count(shapes)) > 1e8)
    bind_raise(lua, "that would be over 100 million points; use fewer iterations");
  Shapes *copies = shapes_new();
  copies->tidy = shapes->tidy;
  for (size_t i = 0; i < count * shapes_count(shapes); i++) {
    shapes_add_contours(copies, shapes, i % shapes_count(shapes));
    shapes_end_item(copies);
    shapes_move_item(copies, i, &matrices[i / shapes_count(shapes)]);
  }
  return bind_push_shapes(lua, copies);
}

const luaL_Reg BIND_DENSITIES[] = {
    {"variations", l_variations}, {"chaos", l_chaos},   {"point_source_survey", l_survey},
    {"expose", l_expose},         {"copies", l_copies}, {NULL, NULL}};
