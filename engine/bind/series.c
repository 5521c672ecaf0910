// A script among others: its rejection, its number in an edition, and the scripts that it places.
#include <glib.h>

#include "bind/bind.h"
#include "scene/window.h"

enum { MOST_NESTED = 8 };

static int l_reject(lua_State *lua) {
  char *reason = g_utf8_make_valid(luaL_checkstring(lua, 1), -1);
  if (!bind_script(lua)->ending) fail(&bind_script(lua)->reason, "%.500s", reason);
  g_free(reason);
  return bind_end(lua, STATUS_REJECTED);
}

static int l_pass_over(lua_State *lua) {
  return bind_end(lua, STATUS_UNWANTED);
}

json_t *bind_edition(const Script *script) {
  json_t *edition = json_object_get(script->spec.settings, "edition");
  return json_is_object(edition) ? json_incref(edition)
                                 : json_pack("{si si}", "number", 1, "size", 1);
}

static int l_edition(lua_State *lua) {
  Script *script = bind_outermost(lua);
  if (json_is_false(json_object_get(script->spec.settings, "edition")))
    return bind_end(lua, STATUS_AGAIN);
  script->reads_edition = true;
  json_t *edition = bind_edition(script);
  lua_pushinteger(lua, json_integer_value(json_object_get(edition, "number")));
  lua_pushinteger(lua, json_integer_value(json_object_get(edition, "size")));
  json_decref(edition);
  return 2;
}

static void check_nesting(lua_State *lua, const char *path) {
  int depth = 0;
  for (const Script *script = bind_script(lua); script; script = script->parent, depth++)
    if (paths_are_same(script->spec.path, path))
      bind_raise(lua,
                 "%s places itself, directly or through another script; move what repeats to a "
                 "file of its own",
                 path);
  if (depth > MOST_NESTED)
    bind_raise(lua, "placed scripts nest at most %d deep; place this one further out", MOST_NESTED);
}

static bool fits_in(const Layer *layer, const Scene *placed) {
  for (size_t i = 0; i < placed->layers.count; i++)
    if (layer->depth + 2 + placed->layers.at[i]->depth > SCENE_MAX_DEPTH ||
        layer->effect_depth + placed->layers.at[i]->effect_depth > SCENE_MAX_EFFECTS)
      return false;
  return true;
}

// `frame` becomes the box that the artwork takes up.
static bool add_artwork(lua_State *lua, size_t layer, const Script *placed, Box *frame,
                        Error *error) {
  Scene *scene = bind_script(lua)->scene;
  Error place;
  bind_locate(lua, &place);
  if (!placed->scene)
    return fail(error,
                "%s%s made no canvas, so there is nothing to place; require a module instead",
                place.text, placed->spec.path);
  if (!fits_in(scene->layers.at[layer], placed->scene))
    return fail(error, "%sthe layers of %s would nest too deeply here; place it on the canvas",
                place.text, placed->spec.path);
  Box page = {0, 0, placed->scene->page.width, placed->scene->page.height};
  Matrix placing = matrix_fitting(page, *frame);
  *frame = matrix_apply_box(&placing, page);
  scene_add_placed(scene, layer, placed->scene, placing, *frame, g_intern_string(place.text));
  return true;
}

// (layer, file, settings, frame): the left, top, width and height that it takes up.
static int l_place(lua_State *lua) {
  Script *script = bind_script(lua), *outermost = bind_outermost(lua), *placed = NULL;
  size_t layer = bind_layer(lua, 1), size = 0;
  Box frame = bind_box(lua, 4);
  const char *file = luaL_checkstring(lua, 2), *inner = bind_outermost_path(lua, file);
  lua_pushlstring(lua, outermost->spec.path,
                  *inner == '/' ? 0
                                : (size_t)(path_name(outermost->spec.path) - outermost->spec.path));
  const char *path = lua_pushfstring(lua, "%s%s", lua_tostring(lua, -1), inner),
             *prefix = lua_pushlstring(lua, inner, (size_t)(path_name(inner) - inner));
  check_nesting(lua, path);
  const char *source = bind_read_text(lua, file, &size);

  ScriptSpec spec = script->spec;
  json_t *settings = bind_to_json(lua, 3);
  spec.path = path;
  spec.settings = settings;
  Error error;
  int status = script_run_placed(script, &spec, prefix, source, size, &placed, &error);
  bool is_its_fault = status == STATUS_FAILED;
  if (status == STATUS_OK && !add_artwork(lua, layer, placed, &frame, &error))
    status = STATUS_FAILED;
  script_close(placed);
  json_decref(settings);

  if (is_its_fault && !error.line) bind_raise(lua, "%s", error.text);
  if (status == STATUS_FAILED) {
    lua_pushstring(lua, error.text);
    return lua_error(lua);
  }
  if (status == STATUS_REJECTED) fail(&script->reason, "%s: %s", file, error.text);
  if (status != STATUS_OK) bind_end(lua, status);
  bind_push_xy(lua, (Vec){frame.left, frame.top});
  bind_push_xy(lua, (Vec){box_width(frame), box_height(frame)});
  return 4;
}

const luaL_Reg BIND_SERIES[] = {{"reject", l_reject},
                                {"pass_over", l_pass_over},
                                {"edition", l_edition},
                                {"place", l_place},
                                {NULL, NULL}};
