#include <glib.h>

#include "bind/bind.h"

static const char *place_now(lua_State *lua) {
  Error place;
  bind_locate(lua, &place);
  return g_intern_string(place.text);
}

static int l_begin(lua_State *lua) {
  Page page = {.width = option_number(lua, 1, "width", 0),
               .height = option_number(lua, 1, "height", 0),
               .bleed = option_number(lua, 1, "bleed", 0),
               .in_pixels = option_flag(lua, 1, "in_pixels"),
               .background = (Rgba)option_number(lua, 1, "background", 0)};
  bind_script(lua)->scene = scene_new(page);
  bind_script(lua)->scene->place = place_now(lua);
  return 0;
}

// (parent, options): the new layer's index.
static int l_layer(lua_State *lua) {
  Scene *scene = bind_script(lua)->scene;
  size_t parent = (size_t)luaL_checkinteger(lua, 1);
  if (scene->layers.at[parent]->depth >= SCENE_MAX_DEPTH)
    bind_raise(lua, "layers nest at most %d deep; make this one on the canvas instead",
               SCENE_MAX_DEPTH);
  Vec about = bind_vec(lua, option(lua, 2, "about"));
  Vec scale = bind_vec(lua, option(lua, 2, "scale"));
  Vec shift = bind_vec(lua, option(lua, 2, "translate"));
  Layer layer = {.name = (char *)option_text(lua, 2, "name"),
                 .clip = option_object(lua, 2, "clip", &SHAPES_TYPE),
                 .opacity = option_number(lua, 2, "opacity", 1),
                 .blend = option_choice(lua, 2, "blend", BLEND_NAMES),
                 .matrix = matrix_about(about, scale, option_number(lua, 2, "rotate", 0))};
  layer.matrix = matrix_then(layer.matrix, (Matrix){1, 0, 0, 1, shift.x, shift.y});
  return bind_push_number(lua, (double)scene_add_layer(scene, parent, &layer));
}

Stroke bind_stroke(lua_State *lua, int options) {
  Stroke stroke = {.width = bind_per_item(lua, option(lua, options, "width")),
                   .cap = (Cap)option_choice(lua, options, "cap", CAP_NAMES),
                   .join = (Join)option_choice(lua, options, "join", JOIN_NAMES)};
  stroke.dash_count = bind_numbers(lua, option(lua, options, "dash"), stroke.dashes, MAX_DASHES);
  stroke.tapered = bind_numbers(lua, option(lua, options, "taper"), stroke.taper, 3) == 3;
  return stroke;
}

// (layer, shapes, paint, opacity, even_odd, stroke options or nil)
static int l_draw(lua_State *lua) {
  Draw draw = {bind_object(lua, 2, &SHAPES_TYPE), bind_object(lua, 3, &PAINT_TYPE),
               bind_per_item(lua, 4), NULL, lua_toboolean(lua, 5)};
  Stroke stroke;
  if (lua_istable(lua, 6)) {
    stroke = bind_stroke(lua, 6);
    draw.stroke = &stroke;
  }
  scene_add_draw(bind_script(lua)->scene, (size_t)luaL_checkinteger(lua, 1), &draw, place_now(lua));
  return 0;
}

const luaL_Reg BIND_SCENE[] = {
    {"scene_begin", l_begin}, {"scene_layer", l_layer}, {"scene_draw", l_draw}, {NULL, NULL}};
