#include "maze/inset.h"

// A corridor's share of its cell's width.
static const double CORRIDOR = 0.68;

static void add_side(const Maze *maze, uint32_t node, uint32_t side, Shapes *out) {
  const Graph *graph = &maze->graph;
  Shapes *wall = shapes_new();
  maze->layout->add_side(maze->layout, node, side, wall);
  shapes_end_item(wall);
  Vec ends[] = {wall->points.at[0], array_last(&wall->points)},
      middle = vec_lerp(ends[0], ends[1], 0.5);
  Matrix inward =
      matrix_about(maze->layout->center(maze->layout, node), (Vec){CORRIDOR, CORRIDOR}, 0);
  shapes_move_item(wall, 0, &inward);
  uint32_t next = graph_across(graph, node, side);
  bool is_open = graph_is_open(graph, node, side) || maze_is_door(maze, node, side);
  bool is_mouth = graph->flags[node] & NODE_CROSSED && graph_has(graph, next) &&
                  graph_is_open(graph, next, graph_back(graph, node, side));
  if (!is_open) shapes_add_contours(out, wall, 0);
  for (int i = 0; i < 2 && (is_open || is_mouth); i++)
    shapes_add_points(out,
                      (Vec[]){matrix_apply(&inward, ends[i]), vec_lerp(middle, ends[i], CORRIDOR)},
                      2, false);
  object_drop(wall);
}

Shapes *maze_inset_walls(const Maze *maze) {
  Shapes *walls = shapes_new();
  for (uint32_t node = 0; node < maze->graph.node_count; node++)
    for (uint32_t side = 0; graph_has(&maze->graph, node) && side < graph_sides(&maze->graph, node);
         side++)
      add_side(maze, node, side, walls);
  return walls;
}
