#include "maze/lines.h"

#include "geom/join.h"

static Shapes *new_lines(void) {
  Shapes *lines = shapes_new();
  lines->tidy = true;
  return lines;
}

// Whether a wall stands between a node of a square grid and the next one east or south.
INLINE bool stands(const Maze *maze, uint32_t node, uint32_t side) {
  uint32_t next = node + maze->graph.steps[side];
  unsigned here = maze->graph.flags[node], there = maze->graph.flags[next];
  if (!((here | there) & NODE_ABSENT)) return !(here >> side & 1);
  return !(here & there & NODE_ABSENT) && !maze_is_door(maze, node, side) &&
         !maze_is_door(maze, next, side ^ 2);
}

static void add_wall(Shapes *walls, const Matrix *matrix, Vec from, Vec to) {
  shapes_move_to(walls, matrix_apply(matrix, from));
  shapes_line_to(walls, matrix_apply(matrix, to));
  shapes_end_item(walls);
}

// One pass down the rows, keeping where each open run began.
static Shapes *square_walls(const Maze *maze) {
  Shapes *walls = new_lines();
  Matrix matrix = layout_square_matrix(maze->layout);
  uint32_t stride = maze->graph.stride;
  uint32_t rows = maze->graph.node_count / stride;
  uint32_t *tops = NEW(uint32_t, stride); // Padded rows and columns count from 1, so 0 is no run.
  for (uint32_t row = 0; row < rows; row++) {
    for (uint32_t col = 0, left = 0; col < stride; col++) {
      bool below = row + 1 < rows && stands(maze, row * stride + col, SOUTH);
      bool right = col + 1 < stride && stands(maze, row * stride + col, EAST);
      if (left && !below) add_wall(walls, &matrix, (Vec){left - 1, row}, (Vec){col - 1, row});
      if (tops[col] && !right)
        add_wall(walls, &matrix, (Vec){col, tops[col] - 1}, (Vec){col, row - 1});
      left = !below ? 0 : left ? left : col;
      tops[col] = !right ? 0 : tops[col] ? tops[col] : row;
    }
  }
  memory_free(tops);
  return walls;
}

Shapes *maze_walls(const Maze *maze) {
  const Graph *graph = &maze->graph;
  const Layout *layout = maze->layout;
  if (graph->stride) return square_walls(maze);
  Shapes *sides = shapes_new();
  for (uint32_t node = 0; node < graph->node_count; node++) {
    for (uint32_t side = 0; graph_has(graph, node) && side < graph_sides(graph, node); side++) {
      uint32_t beyond = layout->beyond(layout, node, side);
      if (graph_is_open(graph, node, side) || maze_is_door(maze, node, side)) continue;
      // An open maze has no inner wall, even where a side is too short to pass.
      if (maze->spec.algorithm->carve == carve_open &&
          graph->flags[node] & graph->flags[beyond] & NODE_CARVED &&
          graph_across(graph, node, side) != beyond)
        continue;
      if (beyond > node || !graph_has(graph, beyond)) layout->add_side(layout, node, side, sides);
    }
  }
  Shapes *walls = lines_join(sides, JOIN_STRAIGHT, NULL, NULL);
  object_drop(sides);
  return walls;
}

Shapes *maze_doors(const Maze *maze) {
  Shapes *doors = new_lines();
  for (int i = 0; i < 2; i++) {
    if (maze->doors[i].side == NONE) continue;
    maze->layout->add_side(maze->layout, maze->doors[i].node, maze->doors[i].side, doors);
    shapes_end_item(doors);
  }
  return doors;
}

Links maze_links(const Maze *maze) {
  Links links = {0};
  size_t count = 0;
  const Move *moves = maze_moves(maze, &count);
  for (size_t i = 0; i < count; i++)
    if (moves[i].kind == MOVE_ADVANCE || moves[i].kind == MOVE_LINK)
      array_push(&links, (Link){moves[i].node, moves[i].side});
  return links;
}

Shapes *maze_passages(const Maze *maze, const Links *links) {
  Shapes *passages = new_lines();
  for (size_t i = 0; i < links->count; i++) {
    shapes_move_to(passages, maze->layout->center(maze->layout, links->at[i].node));
    layout_add_passage(maze->layout, links->at[i].node, links->at[i].side, passages);
    shapes_end_item(passages);
  }
  return passages;
}

Shapes *maze_line(const Maze *maze, const uint32_t *nodes, size_t count) {
  Shapes *line = new_lines();
  // An emptied item of a set is a cell with no place.
  if (count && !isnan(maze->layout->center(maze->layout, nodes[0]).x))
    shapes_move_to(line, maze->layout->center(maze->layout, nodes[0]));
  for (size_t i = 1; i < count; i++)
    layout_add_passage(maze->layout, nodes[i - 1],
                       graph_side_toward(&maze->graph, nodes[i - 1], nodes[i]), line);
  shapes_end_item(line);
  return line;
}
