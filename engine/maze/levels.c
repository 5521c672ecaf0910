#include "maze/levels.h"

uint32_t stretch_parts(Stretch stretch, uint32_t levels) {
  return levels <= 1
             ? stretch.count
             : (uint32_t)lesser(stretch.count, greater(2, round(pow(stretch.count, 1.0 / levels))));
}

Stretch stretch_part(Stretch stretch, uint32_t parts, uint32_t index) {
  uint32_t from = (uint32_t)((uint64_t)stretch.count * index / parts),
           to = (uint32_t)((uint64_t)stretch.count * (index + 1) / parts);
  return (Stretch){stretch.first + from, to - from};
}

// The level of the grid line before each column or row.
static void mark_lines(uint8_t *lines, Stretch stretch, uint32_t level, uint32_t levels) {
  uint32_t parts = stretch_parts(stretch, levels - level);
  for (uint32_t i = 0; parts > 1 && i < parts; i++) {
    Stretch part = stretch_part(stretch, parts, i);
    if (i) lines[part.first] = (uint8_t)level;
    mark_lines(lines, part, level + 1, levels);
  }
}

typedef struct {
  uint8_t *lines[2];
  uint32_t counts[2];
  const Layout *grid;
} Levels;

static Levels levels_new(const Maze *maze) {
  const Layout *grid = maze->layout->grid ? maze->layout->grid : maze->layout;
  Levels levels = {.counts = {graph_cols(&grid->graph), graph_rows(&grid->graph)}, .grid = grid};
  for (int axis = 0; axis < 2; axis++)
    mark_lines(levels.lines[axis] = NEW(uint8_t, levels.counts[axis] + 1),
               (Stretch){0, levels.counts[axis]}, 0, maze->spec.levels);
  return levels;
}

static void levels_free(Levels *levels) {
  memory_free(levels->lines[0]);
  memory_free(levels->lines[1]);
}

Column *levels_of_walls(const Maze *maze, const Shapes *walls) {
  Levels levels = levels_new(maze);
  Matrix to_page = layout_square_matrix(levels.grid), to_grid = matrix_inverse(&to_page);
  Column *column = column_new(shapes_count(walls));
  for (size_t item = 0; item < column->count; item++) {
    const Contour *wall = &walls->contours.at[shapes_first_contour(walls, item)];
    Vec a = matrix_apply(&to_grid, contour_points(walls, wall)[0]),
        b = matrix_apply(&to_grid, contour_points(walls, wall)[wall->count - 1]);
    int axis = fabs(a.x - b.x) > fabs(a.y - b.y);
    double from = axis ? a.y : a.x, to = axis ? b.y : b.x, line = round(from);
    bool is_on_line =
        fabs(from - line) + fabs(to - line) < 1e-3 && line >= 0 && line <= levels.counts[axis];
    column->at[item] = is_on_line ? levels.lines[axis][(size_t)line] : 0;
  }
  levels_free(&levels);
  return column;
}

Column *levels_of_links(const Maze *maze, const Links *links) {
  Levels levels = levels_new(maze);
  Column *column = column_new(links->count);
  for (size_t i = 0; i < links->count; i++) {
    uint32_t from[2] = {0}, to[2] = {0};
    maze->layout->position(maze->layout, links->at[i].node, &from[0], &from[1]);
    maze->layout->position(maze->layout,
                           graph_across(&maze->graph, links->at[i].node, links->at[i].side), &to[0],
                           &to[1]);
    int axis = from[0] == to[0];
    column->at[i] = levels.lines[axis][from[axis] > to[axis] ? from[axis] : to[axis]];
  }
  levels_free(&levels);
  return column;
}
