#include "maze/lines.h"

#include "base/map.h"
#include "geom/course.h"
#include "geom/join.h"
#include "geom/spline.h"
#include "maze/inset.h"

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

static Shapes *standing_sides(const Maze *maze) {
  const Graph *graph = &maze->graph;
  const Layout *layout = maze->layout;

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
  return sides;
}

Shapes *maze_walls(const Maze *maze) {
  bool is_woven = per_place_is_set(maze->spec.weave);
  if (maze->graph.stride && !is_woven) return square_walls(maze);
  Shapes *sides = is_woven ? maze_inset_walls(maze) : standing_sides(maze);
  bool is_curved = maze->layout->tangent;
  Shapes *joined = lines_join(sides, is_curved ? JOIN_GENTLE : JOIN_STRAIGHT, NULL, NULL),
         *walls = is_curved ? lines_splined(joined, 30) : object_keep(joined);
  object_drop(joined);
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

static uint64_t wall_key(const Graph *graph, Move move) {
  uint32_t next = graph_across(graph, move.node, move.side);
  return next < move.node ? map_pair(next, move.node) : map_pair(move.node, next);
}

Links maze_links(const Maze *maze) {
  Links links = {0};
  size_t count = 0;
  const Move *moves = maze_moves(maze, &count);
  const Graph *graph = &maze->graph;
  // A side may have been opened, closed and opened again. Only its last opening counts.
  bool may_repeat = per_place_is_set(maze->spec.weave);
  Map latest = {0};
  for (uint32_t i = 0; may_repeat && i < count; i++)
    if (move_opens(moves[i])) map_put(&latest, wall_key(graph, moves[i]), i);
  for (size_t i = 0; i < count; i++) {
    Move move = moves[i];
    if (move.kind == MOVE_TUNNEL)
      array_push(&links, (Link){graph_across(graph, move.node, move.side & 255),
                                graph_back(graph, move.node, move.side & 255)});
    else if (move_opens(move) && graph_is_open(graph, move.node, move.side) &&
             (!may_repeat || map_get(&latest, wall_key(graph, move)) == i))
      array_push(&links, (Link){move.node, move.side});
  }
  map_free(&latest);
  return links;
}

// One half of a tunnel, from a cell toward the crossing, as far as it shows.
static void add_approach(const Maze *maze, uint32_t node, uint32_t side, Shapes *out) {
  Shapes *whole = shapes_new();
  Course course = {0};
  shapes_move_to(whole, maze->layout->center(maze->layout, node));
  layout_add_passage(maze->layout, node, side, whole);
  course_measure(&course, whole, whole->contours.at);
  shapes_move_to(out, whole->points.at[0]);
  course_follow(&course, 0, course.length * (1 - maze->spec.gap), out);
  array_free(&course.legs);
  object_drop(whole);
}

Shapes *maze_passages(const Maze *maze, const Links *links) {
  Shapes *passages = new_lines();
  for (size_t i = 0; i < links->count; i++) {
    Link link = links->at[i], last = graph_last_step(&maze->graph, link.node, link.side);
    if (last.node != link.node) {
      add_approach(maze, link.node, link.side, passages);
      add_approach(maze, graph_across(&maze->graph, last.node, last.side),
                   graph_back(&maze->graph, last.node, last.side), passages);
    } else {
      shapes_move_to(passages, maze->layout->center(maze->layout, link.node));
      layout_add_passage(maze->layout, link.node, link.side, passages);
    }
    shapes_end_item(passages);
  }
  return passages;
}

Shapes *maze_line(const Maze *maze, const uint32_t *nodes, size_t count) {
  Shapes *line = new_lines();
  // An emptied item of a set is a cell with no place.
  if (count && !isnan(maze->layout->center(maze->layout, nodes[0]).x))
    shapes_move_to(line, maze->layout->center(maze->layout, nodes[0]));
  for (size_t i = 1; i < count; i++) {
    uint32_t side = 0;
    while (graph_follow(&maze->graph, nodes[i - 1], side) != nodes[i]) side++;
    Link last = graph_last_step(&maze->graph, nodes[i - 1], side);
    // On a regular grid a tunnel is straight, so it needs no point in the middle.
    if (last.node != nodes[i - 1] && maze->layout->add_passage)
      layout_add_passage(maze->layout, nodes[i - 1], side, line);
    layout_add_passage(maze->layout, last.node, last.side, line);
  }
  shapes_end_item(line);
  return line;
}
