// A square grid, with a border of absent nodes all round.
#include "geom/curve.h"

#include "geom/region.h"
#include "maze/layout.h"

typedef struct {
  Layout layout;
  uint32_t cols, rows;
  Matrix matrix;
  bool covers;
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
  if (region_holds(region, corners, 4) ||
      (grid->covers && cols * rows == 1 && region_side_of(region, box) != SIDE_OUTSIDE)) {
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
                       bool covers, double *start) {
  double spare = covers ? 1 - 1e-6 : 1e-9; // Of a cell, that may lie beyond each end.
  if (center) {
    *start = *center + (ceil((low - *center) / cell + 0.5 - spare) - 0.5) * cell;
    return greater(0, floor((high - *start) / cell + spare));
  }
  double count = given > 0 ? given : floor((high - low) / cell + spare);
  *start = (low + high - count * cell) / 2;
  return count;
}

Layout *layout_square(const GridSpec *spec, Error *error) {
  Box box = grid_turned_bounds(spec);
  Vec cell = grid_cell(spec, (Vec){box_width(box) / spec->cols, box_height(box) / spec->rows});
  Vec middle = vec_turn(spec->center, vec_heading(-spec->angle));
  Vec start = {0, 0};
  double cols = 0, rows = 0;
  if (box_width(box) > 0 && box_height(box) > 0) {
    cols = lay_axis(box.left, box.right, cell.x, spec->cols, spec->has_center ? &middle.x : NULL,
                    spec->covers, &start.x);
    rows = lay_axis(box.top, box.bottom, cell.y, spec->rows, spec->has_center ? &middle.y : NULL,
                    spec->covers, &start.y);
  }
  // A quarter turn needs a cell's centre, or else a corner, in the middle of both axes.
  if (spec->turns == 4 && !spec->has_center && fmod(cols + rows, 2) == 1) {
    double more = spec->covers ? 1 : -1;
    *(cols > rows ? &start.x : &start.y) -= more * (cols > rows ? cell.x : cell.y) / 2;
    *(cols > rows ? &cols : &rows) += more;
  }
  if (cols == 0 || rows == 0) cols = rows = 0;
  if (!grid_fits(cols * rows, error)) return NULL;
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
  grid->covers = spec->covers;
  layout->middle =
      spec->has_center ? spec->center : matrix_apply(&grid->matrix, (Vec){cols / 2, rows / 2});
  layout->angle = spec->angle;
  layout->center = center;
  layout->add_side = add_side;
  layout->add_cell = add_cell;
  layout->locate = locate;
  layout->position = position;
  if (cols > 0) keep_inside(grid, shapes_region(spec->within), 0, 0, grid->cols, grid->rows);
  return layout;
}
