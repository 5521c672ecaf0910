// Colours travel as tables of red, green, blue and alpha.
#include "bind/bind.h"
#include "paint/channels.h"
#include "paint/css.h"
#include "paint/field_paint.h"
#include "paint/grain.h"

Color bind_color(lua_State *lua, int index) {
  Box four = bind_box(lua, index);
  return (Color){four.left, four.top, four.right, four.bottom};
}

static int push_color(lua_State *lua, Color color) {
  double channels[] = {color.r, color.g, color.b, color.a};
  lua_createtable(lua, 4, 0);
  for (int i = 0; i < 4; i++) {
    bind_push_number(lua, channels[i]);
    lua_rawseti(lua, -2, i + 1);
  }
  return 1;
}

// The colour, or nil and the reason.
static int l_parse(lua_State *lua) {
  Color color;
  Error error;
  if (css_parse_color(luaL_checkstring(lua, 1), &color, &error)) return push_color(lua, color);
  lua_pushnil(lua);
  lua_pushstring(lua, error.text);
  return 2;
}

static int l_pack(lua_State *lua) {
  return bind_push_number(lua, color_pack(bind_color(lua, 1)));
}

static int l_oklch(lua_State *lua) {
  Color lch = bind_color(lua, 1);
  return push_color(lua, channels_color(CHANNELS_OKLCH, (double[]){lch.r, lch.g, lch.b, lch.a}));
}

static int l_to_oklch(lua_State *lua) {
  Oklab lab = color_to_oklab(bind_color(lua, 1));
  Vec tint = {lab.a, lab.b};
  return push_color(lua,
                    (Color){lab.l, vec_length(tint), fmod(vec_angle(tint) + 360, 360), lab.alpha});
}

static int l_mix(lua_State *lua) {
  return push_color(lua, color_from_oklab(oklab_mix(color_to_oklab(bind_color(lua, 1)),
                                                    color_to_oklab(bind_color(lua, 2)),
                                                    luaL_checknumber(lua, 3))));
}

// (a list of {position, colour}, space or nil)
static int l_ramp(lua_State *lua) {
  RampSpace space = (RampSpace)luaL_checkoption(lua, 2, "oklab", RAMP_SPACE_NAMES);
  size_t count = lua_rawlen(lua, 1);
  Stop *stops = bind_scratch(lua, count, sizeof(Stop));
  for (size_t i = 0; i < count; i++, lua_pop(lua, 2)) {
    lua_rawgeti(lua, 1, (lua_Integer)i + 1);
    stops[i].position = bind_vec(lua, -1).x;
    lua_rawgeti(lua, -1, 2);
    stops[i].color = bind_color(lua, -1);
  }
  return bind_push(lua, ramp_new_in(space, stops, count));
}

// These three take (ramp, value, low, high, wrap, missing).
static Mapping mapping_at(lua_State *lua) {
  return (Mapping){luaL_checknumber(lua, 3), luaL_checknumber(lua, 4), lua_toboolean(lua, 5),
                   bind_color(lua, 6)};
}

static int l_ramp_number(lua_State *lua) {
  Mapping mapping = mapping_at(lua);
  return push_color(lua, ramp_color(bind_object(lua, 1, &RAMP_TYPE),
                                    mapping_position(&mapping, luaL_checknumber(lua, 2))));
}

static int l_ramp_column(lua_State *lua) {
  Mapping mapping = mapping_at(lua);
  return bind_push(lua, paint_column(bind_object(lua, 1, &RAMP_TYPE), &mapping,
                                     bind_object(lua, 2, &COLUMN_TYPE)));
}

static int l_ramp_field(lua_State *lua) {
  Mapping mapping = mapping_at(lua);
  return bind_push(lua, paint_field(bind_object(lua, 1, &RAMP_TYPE), &mapping,
                                    bind_object(lua, 2, &FIELD_TYPE)));
}

static int l_solid(lua_State *lua) {
  Color color = bind_color(lua, 1);
  Paint *paint = paint_solid(color_pack(color));
  paint->alpha = (float)color.a;
  return bind_push(lua, paint);
}

// (packed colours, depths): the colour that each depth picks, going round. Missing is clear. A
// colour may have half its exact alpha as a fraction.
static int l_cycle(lua_State *lua) {
  const Column *palette = bind_object(lua, 1, &COLUMN_TYPE),
               *depths = bind_object(lua, 2, &COLUMN_TYPE);
  Rgba *colors = NEW(Rgba, depths->count);
  float *alphas = NEW(float, depths->count);
  double size = (double)palette->count;
  for (size_t i = 0; i < depths->count; i++) {
    double depth = floor(depths->at[i]);
    if (isnan(depth)) continue;
    double packed = palette->at[(size_t)clamp(depth - floor(depth / size) * size, 0, size - 1)];
    colors[i] = (Rgba)packed;
    alphas[i] = (float)(packed > colors[i] ? 2 * (packed - colors[i]) : (colors[i] & 255) / 255.0);
  }
  Paint *paint = paint_per_item(colors, depths->count);
  paint->alphas = alphas;
  return bind_push(lua, paint);
}

static int l_item_color(lua_State *lua) {
  const Paint *paint = bind_object(lua, 1, &PAINT_TYPE);
  return push_color(lua, color_unpack(paint->colors[bind_position(lua, 2, paint->count)]));
}

// (ramp, radius, from, to)
static int l_gradient(lua_State *lua) {
  return bind_push(lua, paint_gradient((Gradient){.ramp = bind_object(lua, 1, &RAMP_TYPE),
                                                  .radius = luaL_checknumber(lua, 2),
                                                  .from = bind_vec(lua, 3),
                                                  .to = bind_vec(lua, 4),
                                                  .matrix = MATRIX_IDENTITY}));
}

// (seed, size, amount)
static int l_grain(lua_State *lua) {
  return bind_push(lua, paint_grain((uint64_t)luaL_checkinteger(lua, 1), luaL_checknumber(lua, 2),
                                    luaL_checknumber(lua, 3)));
}

// (space, four fields)
static int l_channel_fields(lua_State *lua) {
  ChannelSpace space = (ChannelSpace)luaL_checkoption(lua, 1, NULL, CHANNEL_SPACE_NAMES);
  const Field *fields[CHANNEL_COUNT];
  for (int i = 0; i < CHANNEL_COUNT; i++) fields[i] = bind_object(lua, 2 + i, &FIELD_TYPE);
  return bind_push(lua, paint_channel_fields(space, fields));
}

// (space, count, four numbers or columns)
static int l_channel_columns(lua_State *lua) {
  ChannelSpace space = (ChannelSpace)luaL_checkoption(lua, 1, NULL, CHANNEL_SPACE_NAMES);
  size_t count = (size_t)luaL_checkinteger(lua, 2);
  PerItem columns[CHANNEL_COUNT];
  for (int i = 0; i < CHANNEL_COUNT; i++) columns[i] = bind_per_item(lua, 3 + i);
  return bind_push(lua, paint_channel_columns(space, columns, count));
}

static int l_unpack(lua_State *lua) {
  return push_color(lua, color_unpack((Rgba)luaL_checkinteger(lua, 1)));
}

const luaL_Reg BIND_PAINTS[] = {{"paint_gradient", l_gradient},
                                {"paint_grain", l_grain},
                                {"color_unpack", l_unpack},
                                {"color_parse", l_parse},
                                {"color_pack", l_pack},
                                {"color_oklch", l_oklch},
                                {"color_to_oklch", l_to_oklch},
                                {"color_mix", l_mix},
                                {"ramp", l_ramp},
                                {"ramp_number", l_ramp_number},
                                {"ramp_column", l_ramp_column},
                                {"ramp_field", l_ramp_field},
                                {"paint_channel_fields", l_channel_fields},
                                {"paint_channel_columns", l_channel_columns},
                                {"paint_solid", l_solid},
                                {"paint_cycle", l_cycle},
                                {"paint_item_color", l_item_color},
                                {NULL, NULL}};
