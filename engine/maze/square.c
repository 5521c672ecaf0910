// A square grid, with a border of absent nodes all round.
#include "geom/curve.h"
#include "geom/measure.h"
#include "geom/overlay.h"
#include "geom/region.h"
#include "maze/layout.h"

typedef struct {
  Layout layout;
  uint32_t cols, rows;
  Matrix matrix;
} Square;

Matrix layout_square_matrix(const Layout *layout) {
  return ((const Square *)layout)->matrix;
}

static void position(const Layout *layout, uint32_t node, uint32_t *col, uint32_t *row) {
  *col = node % layout->graph.stride - 1;
  *row = node / layout->graph.stride - 1;
}

static Vec point_in(const Layout *layout, uint32_t node, Vec share) {
  uint32_t col = 0, row = 0;
  position(layout, node, &col, &row);
  return matrix_apply(&((const Square *)layout)->matrix, (Vec){col + share.x, row + share.y});
}

// Side n begins at corner n + 1.
static const Vec CORNERS[] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};

static Vec center(const Layout *layout, uint32_t node) {
  return point_in(layout, node, (Vec){0.5, 0.5});
}

static void add_side(const Layout *layout, uint32_t node, uint32_t side, Shapes *out) {
  shapes_move_to(out, point_in(layout, node, CORNERS[(side + 1) % 4]));
  shapes_line_to(out, point_in(layout, node, CORNERS[(side + 2) % 4]));
}

static void add_cell(const Layout *layout, uint32_t node, Shapes *out) {
  Vec corners[4];
  for (int i = 0; i < 4; i++) corners[i] = point_in(layout, node, CORNERS[i]);
  shapes_add_points(out, corners, 4, true);
}

static uint32_t locate(const Layout *layout, Vec point) {
  const Square *grid = (const Square *)layout;
  Matrix to_grid = matrix_inverse(&grid->matrix);
  Vec at = matrix_apply(&to_grid, point);
  return ((uint32_t)clamp(at.y, 0, grid->rows - 1) + 1) * layout->graph.stride +
         (uint32_t)clamp(at.x, 0, grid->cols - 1) + 1;
}

// Marks the cells of a block that lie inside, halving it until that is plain.
static void keep_inside(Square *grid, const Region *region, uint32_t col, uint32_t row,
                        uint32_t cols, uint32_t rows) {
  Vec corners[4];
  for (int i = 0; i < 4; i++)
    corners[i] =
        matrix_apply(&grid->matrix, (Vec){col + cols * CORNERS[i].x, row + rows * CORNERS[i].y});
  Layout *layout = &grid->layout;
  Box box = box_around(corners, 4);
  if (region_holds(region, corners, 4)) {
    for (size_t y = row; y < row + rows; y++)
      memset(layout->graph.flags + (y + 1) * layout->graph.stride + col + 1, 0, cols);
    layout->cell_count += cols * rows;
    layout->bounds = box_union(layout->bounds, box);
  } else if (cols * rows > 1 && region_side_of(region, box) != SIDE_OUTSIDE) {
    uint32_t left = cols >= rows ? cols / 2 : 0, above = cols >= rows ? 0 : rows / 2;
    keep_inside(grid, region, col, row, left ? left : cols, above ? above : rows);
    keep_inside(grid, region, col + left, row + above, cols - left, rows - above);
  }
}

// How many cells lie along one axis, and where the first begins.
static double lay_axis(double low, double high, double cell, double given, const double *center,
                       double *start) {
  if (center) {
    *start = *center + (ceil((low - *center) / cell + 0.5 - 1e-9) - 0.5) * cell;
    return greater(0, floor((high - *start) / cell + 1e-9));
  }
  double count = given > 0 ? given : floor((high - low) / cell + 1e-9);
  *start = (low + high - count * cell) / 2;
  return count;
}

// The bounds of `within` as the turned grid sees them.
static Box turned_bounds(const GridSpec *spec) {
  Shapes *turned = shapes_copy(shapes_merged(spec->within));
  Matrix back = matrix_about((Vec){0, 0}, (Vec){1, 1}, -spec->angle);
  shapes_move_item(turned, 0, &back);
  Box box = shapes_bounds(turned);
  object_drop(turned);
  return box;
}

Layout *layout_square(const GridSpec *spec, Error *error) {
  Box box = turned_bounds(spec);
  Vec cell = {box_width(box) / spec->cols, box_height(box) / spec->rows};
  if (spec->cell > 0)
    cell = (Vec){spec->cell, spec->cell};
  else if (spec->rows == 0)
    cell.y = cell.x;
  else if (spec->cols == 0)
    cell.x = cell.y;
  Vec middle = vec_turn(spec->center, vec_heading(-spec->angle));
  Vec start = {0, 0};
  double cols = 0, rows = 0;
  if (box_width(box) > 0 && box_height(box) > 0) {
    cols = lay_axis(box.left, box.right, cell.x, spec->cols, spec->has_center ? &middle.x : NULL,
                    &start.x);
    rows = lay_axis(box.top, box.bottom, cell.y, spec->rows, spec->has_center ? &middle.y : NULL,
                    &start.y);
  }
  if (cols == 0 || rows == 0) cols = rows = 0;
  if (!(cols * rows <= MAZE_MAX_CELLS)) {
    fail(error,
         "the maze would have %.0f x %.0f cells, and the limit is 100 million; use larger cells",
         cols, rows);
    return NULL;
  }
  Square *grid = layout_new(sizeof(Square));
  Layout *layout = &grid->layout;
  grid->cols = (uint32_t)cols;
  grid->rows = (uint32_t)rows;
  grid->matrix = matrix_then((Matrix){cell.x, 0, 0, cell.y, start.x, start.y},
                             matrix_about((Vec){0, 0}, (Vec){1, 1}, spec->angle));
  uint32_t stride = grid->cols + 2;
  uint32_t count = stride * (grid->rows + 2);
  layout->graph = (Graph){.node_count = count,
                          .flags = memset(memory_resize(NULL, count, 1), NODE_ABSENT, count),
                          .stride = stride,
                          .steps = {1, stride, 0U - 1, 0U - stride}};
  layout->bounds = BOX_EMPTY;
  layout->center = center;
  layout->add_side = add_side;
  layout->add_cell = add_cell;
  layout->locate = locate;
  layout->position = position;
  if (cols > 0) keep_inside(grid, shapes_region(spec->within), 0, 0, grid->cols, grid->rows);
  return layout;
}
