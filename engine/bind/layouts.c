// From a maze's options to its layout.
#include "bind/layouts.h"

#include "maze/clip.h"
#include "maze/mask.h"

static Layout *push_grid(lua_State *lua) {
  static const char *const NAMES[] = {"square", "hex", "triangle", "polar", "flow", NULL};
  static Layout *(*const MAKERS[])(const GridSpec *, Error *) = {
      layout_square, layout_hex, layout_triangle, layout_polar, layout_flow};
  GridSpec grid = {.within = option_object(lua, 1, "within", &SHAPES_TYPE),
                   .cell = option_number(lua, 1, "cell", 0),
                   .cols = option_number(lua, 1, "cols", 0),
                   .rows = option_number(lua, 1, "rows", 0),
                   .angle = option_number(lua, 1, "angle", 0),
                   .turns = (uint32_t)option_number(lua, 1, "turns", 0),
                   .covers = option_flag(lua, 1, "clips"),
                   .heading = option_object(lua, 1, "heading", &FIELD_TYPE),
                   .widths = option_object(lua, 1, "widths", &FIELD_TYPE),
                   .seed = option_seed(lua, 1),
                   .is_lenient = option_flag(lua, 1, "picture") || option_flag(lua, 1, "line"),
                   .has_center = option_flag(lua, 1, "center")};
  if (grid.has_center) grid.center = bind_vec(lua, option(lua, 1, "center"));
  Error error;
  Layout *layout = MAKERS[option_choice(lua, 1, "grid", NAMES)](&grid, &error);
  if (!layout) bind_raise(lua, "%s", error.text);
  bind_push(lua, layout);
  return layout;
}

const Layout *bind_push_layout(lua_State *lua) {
  const Shapes *cells = option_object(lua, 1, "cells", &SHAPES_TYPE),
               *within = option_object(lua, 1, "within", &SHAPES_TYPE);
  const Field *mask = option_object(lua, 1, "mask", &FIELD_TYPE);
  bool bridged = option_flag(lua, 1, "bridges"), clips = option_flag(lua, 1, "clips");
  uint32_t turns = (uint32_t)option_number(lua, 1, "turns", 0);
  Layout *layout = cells ? layout_of_cells(cells) : push_grid(lua);
  if (cells) bind_push(lua, layout);
  if (mask) layout_mask(layout, mask);
  if (turns && !cells && !clips) layout_even_out(layout, turns);
  Indices bridges = {0};
  if (bridged && !clips) layout_bridge(layout, &bridges);
  array_free(&bridges);
  if (clips) bind_push(lua, layout = layout_clipped(layout, within, bridged));
  return layout;
}
