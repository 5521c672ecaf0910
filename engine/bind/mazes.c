// Lua knows a maze's cells by their positions from 1, and the engine by their nodes.
#include "bind/layouts.h"
#include "geom/join.h"
#include "maze/columns.h"
#include "maze/labyrinth.h"
#include "maze/levels.h"
#include "maze/route.h"
#include "maze/search.h"
#include "maze/wander.h"

static const Maze *maze_at(lua_State *lua) {
  return bind_object(lua, 1, &MAZE_TYPE);
}

static uint32_t *nodes_at(lua_State *lua, const Maze *maze, int index, size_t *count) {
  const Layout *layout = layout_number(maze->layout);
  uint32_t *nodes = (uint32_t *)bind_positions(lua, index, layout->cell_count, count);
  for (size_t i = 0; i < *count; i++) nodes[i] = layout->nodes[nodes[i]];
  return nodes;
}

static int push_cells(lua_State *lua, const Maze *maze, const uint32_t *nodes, size_t count) {
  const Layout *layout = layout_number(maze->layout);
  Column *positions = column_new(count);
  for (size_t i = 0; i < count; i++)
    positions->at[i] = nodes[i] == NONE ? NAN : layout->items[nodes[i]] + 1.0;
  return bind_push(lua, positions);
}

// Also frees the list.
static int push_list(lua_State *lua, const Maze *maze, Indices nodes) {
  push_cells(lua, maze, nodes.at, nodes.count);
  array_free(&nodes);
  return 1;
}

// {kind = "point", x, y}, {kind = "anchor", u, v}, {kind = "item", position} or {kind = ...}.
static Place place_at(lua_State *lua, int index, const Layout *layout) {
  static const char *const KINDS[] = {"point", "anchor", "item", "random", "farthest", NULL};
  Place place = {.kind = option_choice(lua, index, "kind", KINDS), .point = bind_vec(lua, index)};
  if (place.kind != PLACE_ITEM) return place;
  if (!(place.point.x >= 1 && place.point.x <= layout->cell_count))
    bind_raise(lua, "the maze has no cell %.0f; its ids run from 1 to %u", place.point.x,
               layout->cell_count);
  place.item = (uint32_t)place.point.x - 1;
  return place;
}

// The layout, the positions of the given cells that a mask has left, and the count of its cells.
static int l_layout(lua_State *lua) {
  bool is_masked = option_flag(lua, 1, "cells") && option_flag(lua, 1, "mask");
  const Layout *layout = bind_push_layout(lua);
  bind_push(lua, is_masked ? column_of_indices(layout_number(layout)->nodes, layout->cell_count, 0)
                           : NULL);
  return 2 + bind_push_number(lua, layout->cell_count);
}

// A list of their names, and a table that says which need rows.
static int l_algorithms(lua_State *lua) {
  lua_newtable(lua);
  lua_newtable(lua);
  for (int i = 0; ALGORITHMS[i].name; i++) {
    lua_pushstring(lua, ALGORITHMS[i].name);
    lua_rawseti(lua, -3, i + 1);
    lua_pushboolean(lua, ALGORITHMS[i].needs_rows);
    lua_setfield(lua, -2, ALGORITHMS[i].name);
  }
  return 2;
}

static uint32_t route_end(lua_State *lua, const Layout *layout, const char *name, uint64_t role) {
  if (!option_flag(lua, 1, name)) return NONE;
  Place place = place_at(lua, option(lua, 1, name), layout);
  return maze_find_place(layout, &layout->graph, option_seed(lua, 1), &place, role);
}

// Makes a planned route the maze's first links, and its ends the maze's.
static void push_route(lua_State *lua, const Layout *layout, MazeSpec *spec) {
  RouteSpec plan = {option_object(lua, 1, "line", &SHAPES_TYPE),
                    option_object(lua, 1, "picture", &FIELD_TYPE),
                    option_number(lua, 1, "length", 0),
                    route_end(lua, layout, "from", 1),
                    route_end(lua, layout, "to", 2),
                    spec->seed};
  Indices route = {0};
  Error error;
  bool ok = route_plan(layout, &plan, &route, &error);
  Column *links = column_new(ok ? 2 * (route.count - 1) : 0);
  for (size_t i = 0; 2 * i < links->count; i++) {
    links->at[2 * i] = route.at[i];
    links->at[2 * i + 1] = route.at[i + 1];
  }
  for (int i = 0; ok && i < 2; i++)
    *(i ? &spec->to : &spec->from) = (Place){
        PLACE_ITEM, .item = layout_number(layout)->items[i ? array_last(&route) : route.at[0]]};
  array_free(&route);
  bind_push(lua, spec->links = links);
  if (!ok) bind_raise(lua, "%s", error.text);
}

// From pairs of positions to pairs of nodes. Returns the position in the list of a pair that are
// not neighbours, or 0.
static size_t push_links(lua_State *lua, const Layout *layout, MazeSpec *spec) {
  size_t count = 0;
  const uint32_t *items = bind_positions(lua, option(lua, 1, "links"), layout->cell_count, &count),
                 *nodes = layout_number(layout)->nodes;
  Column *links = column_new(count);
  bind_push(lua, spec->links = links);
  for (size_t i = 0; i < count; i++) {
    links->at[i] = nodes[items[i]];
    if (i % 2 && graph_side_toward(&layout->graph, nodes[items[i - 1]], nodes[items[i]]) == NONE)
      return (i + 1) / 2;
  }
  spec->has_only_links = true;
  return 0;
}

static const Maze *push_maze(lua_State *lua, const Layout *layout, MazeSpec spec,
                             bool with_places) {
  spec.doors = with_places && option_flag(lua, 1, "doors");
  if (with_places && option_flag(lua, 1, "is_planned")) {
    push_route(lua, layout, &spec);
  } else if (with_places) {
    spec.from = place_at(lua, option(lua, 1, "from"), layout);
    spec.to = place_at(lua, option(lua, 1, "to"), layout);
  }
  const Maze *maze = maze_new(layout, &spec);
  if (!maze)
    bind_raise(lua, "these cells lack that symmetry; square grids take 2 or 4 turns, hex and "
                    "triangle grids 2, 3 or 6, and polar grids any");
  bind_push(lua, maze);
  return maze;
}

// Three or four blocks a side at each level.
static double usual_levels(const Layout *layout) {
  return greater(1, round(log(greater(1, layout->cell_count)) / log(11)));
}

// (options, layout): the maze, or else the position of a link that cannot be.
static int l_maze(lua_State *lua) {
  const Layout *layout = bind_object(lua, 2, &LAYOUT_TYPE);
  MazeSpec spec = {.algorithm = ALGORITHMS,
                   .seed = option_seed(lua, 1),
                   .start = place_at(lua, option(lua, 1, "start"), layout),
                   .from = {.kind = PLACE_ANCHOR},
                   .to = {.kind = PLACE_ANCHOR, .point = {1, 1}},
                   .bias = option_per_place(lua, 1, "bias"),
                   .weave = option_per_place(lua, 1, "weave"),
                   .braid = option_per_place(lua, 1, "braid"),
                   .sparse = option_per_place(lua, 1, "sparse"),
                   .newest = option_number(lua, 1, "newest", 0.75),
                   .gap = option_number(lua, 1, "gap", 0.68),
                   .turns = (uint32_t)option_number(lua, 1, "turns", 0)};
  const char *name = option_text(lua, 1, "algorithm");
  while (spec.algorithm[1].name && strcmp(spec.algorithm->name, name) != 0) spec.algorithm++;
  if (spec.algorithm->carve == carve_fractal)
    spec.levels = (uint32_t)option_number(lua, 1, "levels", usual_levels(layout));
  luaL_checkstack(lua, 60, NULL);
  size_t faulty = option_flag(lua, 1, "links") ? push_links(lua, layout, &spec) : 0;
  if (faulty) return bind_push_number(lua, (double)faulty);
  bool is_unicursal = option_flag(lua, 1, "unicursal");
  const Maze *maze = push_maze(lua, layout, spec, !is_unicursal);
  if (!is_unicursal) return 1;
  layout = layout_labyrinth(maze);
  bind_push(lua, layout);
  push_maze(lua, layout,
            (MazeSpec){.algorithm = ALGORITHMS,
                       .seed = spec.seed,
                       .start = place_at(lua, option(lua, 1, "from"), layout)},
            true);
  return 1;
}

static int l_grown(lua_State *lua) {
  return bind_push(lua, maze_grown(maze_at(lua), luaL_checknumber(lua, 2)));
}

// How many cells there are, how many are carved, and whether they have columns and rows.
static int l_counts(lua_State *lua) {
  const Maze *maze = maze_at(lua);
  bind_push_xy(lua, (Vec){maze->layout->cell_count, maze->carved});
  lua_pushboolean(lua, maze->layout->position != NULL);
  return 3;
}

// (maze, from, to): a column of two cells. Without a place, the maze's own end.
static int l_ends(lua_State *lua) {
  const Maze *maze = maze_at(lua);
  uint32_t ends[2] = {maze->from, maze->to};
  Place places[2];
  for (int i = 0; i < 2 && ends[0] != NONE; i++)
    places[i] =
        lua_istable(lua, i + 2)
            ? place_at(lua, i + 2, maze->layout)
            : (Place){.kind = PLACE_ITEM, .item = layout_number(maze->layout)->items[ends[i]]};
  if (ends[0] != NONE) maze_find_ends(maze, &places[0], &places[1], ends);
  return push_cells(lua, maze, ends, 2);
}

static int l_cells(lua_State *lua) {
  const Maze *maze = maze_at(lua);
  size_t count = maze->layout->cell_count;
  const uint32_t *nodes =
      lua_isnoneornil(lua, 2) ? layout_number(maze->layout)->nodes : nodes_at(lua, maze, 2, &count);
  return bind_push(lua, layout_cells(maze->layout, nodes, count));
}

static int l_column(lua_State *lua) {
  return bind_push(lua,
                   maze_column(maze_at(lua), luaL_checkoption(lua, 2, NULL, MAZE_COLUMN_NAMES)));
}

static int l_distances(lua_State *lua) {
  size_t count = 0;
  const uint32_t *sources = nodes_at(lua, maze_at(lua), 2, &count);
  return bind_push(lua, maze_distances(maze_at(lua), sources, count));
}

static int l_neighbors(lua_State *lua) {
  const Maze *maze = maze_at(lua);
  uint32_t node = *nodes_at(lua, maze, 2, &(size_t){0});
  Indices linked = {0};
  for (uint32_t side = 0; side < graph_sides(&maze->graph, node); side++)
    if (graph_is_open(&maze->graph, node, side))
      array_push(&linked, graph_follow(&maze->graph, node, side));
  return push_list(lua, maze, linked);
}

static int l_trail(lua_State *lua) {
  const Maze *maze = maze_at(lua);
  return push_cells(lua, maze, maze->trail.at, maze->trail.count);
}

// The lines, and a fractal maze's levels.
static int l_walls(lua_State *lua) {
  const Maze *maze = maze_at(lua);
  Shapes *walls = maze_walls(maze);
  bind_push(lua, walls);
  return 1 + bind_push(lua, maze->spec.levels ? levels_of_walls(maze, walls) : NULL);
}
static int l_doors(lua_State *lua) {
  return bind_push(lua, maze_doors(maze_at(lua)));
}

// The lines, a fractal maze's levels, and the cells that each leads from and to.
static int l_passages(lua_State *lua) {
  const Maze *maze = maze_at(lua);
  Links links = maze_links(maze);
  Indices from = {0}, to = {0};
  for (size_t i = 0; i < links.count; i++) {
    array_push(&from, links.at[i].node);
    array_push(&to, graph_follow(&maze->graph, links.at[i].node, links.at[i].side));
  }
  bind_push(lua, maze_passages(maze, &links));
  bind_push(lua, maze->spec.levels ? levels_of_links(maze, &links) : NULL);
  array_free(&links);
  push_list(lua, maze, from);
  return 3 + push_list(lua, maze, to);
}

// (passages, levels or nil): the joined lines, and the position of each one's first passage.
static int l_ribbons(lua_State *lua) {
  const Shapes *passages = bind_shapes(lua, 1);
  const Column *levels = bind_optional(lua, 2, &COLUMN_TYPE);
  size_t count = passages->contours.count;
  uint32_t *owners = bind_scratch(lua, 2 * count, sizeof(uint32_t)), *groups = owners + count;
  for (uint32_t item = 0, i = 0; i < count; i++) {
    item += i == passages->ends.at[item];
    owners[i] = item;
    groups[i] = levels ? (uint32_t)levels->at[item] : 0;
  }
  Indices firsts = {0};
  bind_push(lua, lines_join(passages, JOIN_ANY, groups, &firsts));
  for (size_t i = 0; i < firsts.count; i++) firsts.at[i] = owners[firsts.at[i]];
  bind_push(lua, column_of_indices(firsts.at, firsts.count, 1));
  array_free(&firsts);
  return 2;
}

static int l_line(lua_State *lua) {
  size_t count = 0;
  const uint32_t *nodes = nodes_at(lua, maze_at(lua), 2, &count);
  return bind_push(lua, maze_line(maze_at(lua), nodes, count));
}

// (maze, ends)
static int l_solve(lua_State *lua) {
  const Maze *maze = maze_at(lua);
  const uint32_t *ends = nodes_at(lua, maze, 2, &(size_t){0});
  return push_list(lua, maze, search_route(&maze->graph, ends[0], ends[1]));
}

// (maze, ends, method)
static int l_wander(lua_State *lua) {
  const Maze *maze = maze_at(lua);
  WanderMethod method = (WanderMethod)luaL_checkoption(lua, 3, NULL, WANDER_NAMES);
  const uint32_t *ends = nodes_at(lua, maze, 2, &(size_t){0});
  return push_list(lua, maze, wander_walk(maze, method, ends[0], ends[1]));
}

// (maze, walk): its route, the cells that it visited and its dead ends.
static int l_summarise(lua_State *lua) {
  const Maze *maze = maze_at(lua);
  size_t count = 0;
  const uint32_t *walk = nodes_at(lua, maze, 2, &count);
  WalkSummary summary = wander_summarise(maze, walk, count);
  push_list(lua, maze, summary.route);
  push_list(lua, maze, summary.visited);
  return 2 + push_list(lua, maze, summary.dead_ends);
}

const luaL_Reg BIND_MAZES[] = {{"maze", l_maze},
                               {"maze_layout", l_layout},
                               {"maze_algorithms", l_algorithms},
                               {"maze_grown", l_grown},
                               {"maze_counts", l_counts},
                               {"maze_ends", l_ends},
                               {"maze_cells", l_cells},
                               {"maze_column", l_column},
                               {"maze_distances", l_distances},
                               {"maze_neighbors", l_neighbors},
                               {"maze_trail", l_trail},
                               {"maze_walls", l_walls},
                               {"maze_doors", l_doors},
                               {"maze_passages", l_passages},
                               {"maze_ribbons", l_ribbons},
                               {"maze_line", l_line},
                               {"maze_solve", l_solve},
                               {"maze_wander", l_wander},
                               {"maze_summarise", l_summarise},
                               {NULL, NULL}};
