#include "bind/bind.h"

#include "fractal/grammar/tiles.h"
#include "geom/curve.h"

// These two take (letters, side, iterations).
static Tiles tiles_at(lua_State *lua) {
  return tiles_make(luaL_checkstring(lua, 1), (size_t)luaL_checkinteger(lua, 2),
                    (int)luaL_checkinteger(lua, 3));
}

static int l_tiles_connected(lua_State *lua) {
  Tiles tiles = tiles_at(lua);
  lua_pushboolean(lua, tiles_are_connected(&tiles));
  memory_free(tiles.filled);
  return 1;
}

// Given also a box: the filled cells in it, with their columns and rows.
static int l_tiles(lua_State *lua) {
  Box box = bind_box(lua, 4);
  Tiles tiles = tiles_at(lua);
  Shapes *cells = shapes_new();
  cells->tidy = cells->disjoint = true;
  Numbers cols = {0}, rows = {0};
  double pitch = box_width(box) / (double)tiles.side;
  for (size_t row = 0; row < tiles.side; row++) {
    for (size_t col = 0; col < tiles.side; col++) {
      if (!tiles.filled[row * tiles.side + col]) continue;
      Vec at = {(double)col, (double)row};
      shapes_add_rect(cells, (Box){box.left + at.x * pitch, box.top + at.y * pitch,
                                   box.left + (at.x + 1) * pitch, box.top + (at.y + 1) * pitch});
      shapes_end_item(cells);
      array_push(&cols, at.x + 1);
      array_push(&rows, at.y + 1);
    }
  }
  memory_free(tiles.filled);
  bind_push(lua, cells);
  bind_push(lua, column_take(&cols));
  return 2 + bind_push(lua, column_take(&rows));
}

const luaL_Reg BIND_TILES[] = {
    {"tiles", l_tiles}, {"tiles_connected", l_tiles_connected}, {NULL, NULL}};
