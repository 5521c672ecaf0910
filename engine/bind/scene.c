#include <glib.h>

#include "bind/bind.h"
#include "bind/reuse.h"
#include "field/compiled.h"
#include "scene/frames.h"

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

Matrix bind_placing(lua_State *lua, int options) {
  Vec about = bind_vec(lua, option(lua, options, "about"));
  Vec scale = bind_vec(lua, option(lua, options, "scale"));
  Vec shift = bind_vec(lua, option(lua, options, "translate"));
  return matrix_then(matrix_about(about, scale, option_number(lua, options, "rotate", 0)),
                     (Matrix){1, 0, 0, 1, shift.x, shift.y});
}

static Effects effects_at(lua_State *lua, int options) {
  Effects all = {.push_x = option_object(lua, options, "push_x", &FIELD_TYPE),
                 .push_y = option_object(lua, options, "push_y", &FIELD_TYPE),
                 .blur = option_number(lua, options, "blur", 0),
                 .mask = option_object(lua, options, "mask", &FIELD_TYPE)};
  int shadow = option(lua, options, "shadow");
  if (!lua_istable(lua, shadow)) return all;
  all.shadow.color = bind_color(lua, option(lua, shadow, "color"));
  all.shadow.offset = bind_vec(lua, option(lua, shadow, "offset"));
  all.shadow.blur = option_number(lua, shadow, "blur", 0);
  return all;
}

static void check_depth(lua_State *lua, size_t parent) {
  if (bind_script(lua)->scene->layers.at[parent]->depth >= SCENE_MAX_DEPTH)
    bind_raise(lua, "layers nest at most %d deep; make this one on the canvas instead",
               SCENE_MAX_DEPTH);
}

static size_t open_layer(lua_State *lua, int index) {
  lua_Integer id = luaL_checkinteger(lua, index);
  size_t layer = id < 0 ? 0 : scene_open_layer(bind_script(lua)->scene, (size_t)id);
  if (layer == SIZE_MAX)
    bind_raise(lua, "this layer was made in an earlier frame; to draw on it in many frames, make "
                    "it before canvas:simulate");
  return layer;
}

size_t bind_layer(lua_State *lua, int index) {
  Scene *scene = bind_script(lua)->scene;
  size_t layer = open_layer(lua, index);
  if (scene->frame || scene->layers.at[layer]->fade > 0) check_depth(lua, layer);
  return lua_tointeger(lua, index) < 0 ? layer : scene_batch_on(scene, layer);
}

// (parent, options): the new layer's id.
static int l_layer(lua_State *lua) {
  static const char *const PLOT_USES[] = {"too", "only", "warn", "never", NULL};
  Scene *scene = bind_script(lua)->scene;
  size_t parent = scene->frame ? bind_layer(lua, 1) : open_layer(lua, 1);
  check_depth(lua, parent);
  double keeps = (1 - option_number(lua, 2, "fade", 0)) * (1 - scene->layers.at[parent]->fade);
  Layer layer = {.name = (char *)option_text(lua, 2, "name"),
                 .clip = option_object(lua, 2, "clip", &SHAPES_TYPE),
                 .opacity = option_number(lua, 2, "opacity", 1),
                 .blend = option_choice(lua, 2, "blend", BLEND_NAMES),
                 .plot = (PlotUse)option_choice(lua, 2, "plot", PLOT_USES),
                 .is_spot = option_flag(lua, 2, "spot"),
                 .fade = 1 - keeps,
                 .effects = effects_at(lua, 2),
                 .matrix = bind_placing(lua, 2)};
  if (layer_has_effects(&layer) && scene->layers.at[parent]->effect_depth >= SCENE_MAX_EFFECTS)
    bind_raise(lua,
               "layers with a warp, blur, shadow or mask nest at most %d deep; give one layer "
               "several effects, or make this one further out",
               SCENE_MAX_EFFECTS);
  scene_add_layer(scene, parent, &layer);
  return bind_push_number(lua, (double)scene->last_id);
}

static int l_simulate(lua_State *lua) {
  bind_script(lua)->is_simulation = true;
  return 0;
}

static int l_begin_frame(lua_State *lua) {
  // No frame comes twice in one process, so its results would only fill the memory.
  if (!bind_script(lua)->parent) reuse_keep_no_more();
  scene_begin_frame(bind_script(lua)->scene);
  return 0;
}

static int l_end_frame(lua_State *lua) {
  scene_end_frame(bind_script(lua)->scene);
  return 0;
}

static void sample_widths(const void *field, const Vec *points, size_t count, double *widths) {
  field_sample(field, points, count, widths);
}

// (list of factors or nil), and for a field also (field, step, box round the lines)
static int l_profile(lua_State *lua) {
  size_t count = lua_istable(lua, 1) ? lua_rawlen(lua, 1) : 0;
  const Field *field = bind_optional(lua, 2, &FIELD_TYPE);
  double step = field ? luaL_checknumber(lua, 3) : 0;
  Box box = field ? bind_box(lua, 4) : BOX_EMPTY;
  WidthProfile *profile =
      object_new(&WIDTH_PROFILE_TYPE, sizeof(WidthProfile) + count * sizeof(double));
  profile->taper_count = (size_t)bind_numbers(lua, 1, profile->taper, (int)count);
  profile->most = !count;
  for (size_t i = 0; i < count; i++) profile->most = greater(profile->most, profile->taper[i]);
  if (count == 3) profile->most *= 1.125; // A parabola may rise so far above its three points.
  if (field) {
    profile->sample = sample_widths;
    profile->source = object_keep(field);
    profile->step = step;
    profile->most *= clamp(field_bound(field, box).high, 0, 1e6);
    profile->source_digest = hash_of("width profile");
    hash_join(&profile->source_digest, field->digest);
  }
  return bind_push(lua, profile);
}

Stroke bind_stroke(lua_State *lua, int options) {
  Stroke stroke = {.width = bind_per_item(lua, option(lua, options, "width")),
                   .cap = (Cap)option_choice(lua, options, "cap", CAP_NAMES),
                   .join = (Join)option_choice(lua, options, "join", JOIN_NAMES),
                   .profile = option_object(lua, options, "profile", &WIDTH_PROFILE_TYPE)};
  stroke.dash_count = bind_numbers(lua, option(lua, options, "dash"), stroke.dashes, MAX_DASHES);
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
  scene_add_draw(bind_script(lua)->scene, bind_layer(lua, 1), &draw, place_now(lua));
  return 0;
}

const luaL_Reg BIND_SCENE[] = {{"scene_begin", l_begin},
                               {"scene_layer", l_layer},
                               {"scene_draw", l_draw},
                               {"scene_simulate", l_simulate},
                               {"scene_begin_frame", l_begin_frame},
                               {"scene_end_frame", l_end_frame},
                               {NULL, NULL}};
const luaL_Reg BIND_PENS[] = {{"width_profile", l_profile}, {NULL, NULL}};
