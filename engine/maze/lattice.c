// Grids of hexagons and of triangles. Their corners lie on whole coordinates, which a matrix maps
// to the page, so neighbours agree on them exactly.
#include "geom/region.h"
#include "maze/layout.h"

typedef struct {
  int8_t x, y;
} Offset;

// Cells come in two kinds, which take turns. Side n runs from corner n to the next.
typedef struct {
  uint32_t sides;
  Vec unit;        // In widths of a cell.
  Vec step, extra; // A grid of n cells measures n steps and the extra.
  Vec anchor;      // What `center` places.
  Vec period;
  bool turns_by_col; // As well as by row.
  Offset corners[2][6], neighbours[2][6];
  Vec centers[2];
} Tiling;

static const Tiling HEXAGONS = {6,
                                {0.5, 0.28867513459481287},
                                {2, 3},
                                {1, 1},
                                {1, 2},
                                {2, 6},
                                false,
                                {{{1, 0}, {2, 1}, {2, 3}, {1, 4}, {0, 3}, {0, 1}},
                                 {{2, 0}, {3, 1}, {3, 3}, {2, 4}, {1, 3}, {1, 1}}},
                                {{{0, -1}, {1, 0}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}},
                                 {{1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 0}, {0, -1}}},
                                {{1, 2}, {2, 2}}};

static const Tiling TRIANGLES = {3,
                                 {0.5, 0.8660254037844386},
                                 {1, 1},
                                 {1, 0},
                                 {1, 0},
                                 {2, 2},
                                 true,
                                 {{{1, 0}, {2, 1}, {0, 1}}, {{0, 0}, {2, 0}, {1, 1}}},
                                 {{{1, 0}, {0, 1}, {-1, 0}}, {{0, -1}, {1, 0}, {-1, 0}}},
                                 {{1, 2.0 / 3}, {1, 1.0 / 3}}};

typedef struct {
  Layout layout;
  const Tiling *tiling;
  uint32_t cols, rows;
  Matrix matrix;
} Lattice;

static int kind_at(const Tiling *tiling, uint32_t col, uint32_t row) {
  return (int)((row + (tiling->turns_by_col ? col : 0)) & 1);
}

// A corner of a cell, or its centre for NONE.
static Vec point_of(const Layout *layout, uint32_t node, uint32_t corner) {
  const Lattice *grid = (const Lattice *)layout;
  const Tiling *tiling = grid->tiling;
  uint32_t col = (node - 1) % grid->cols, row = (node - 1) / grid->cols;
  int kind = kind_at(tiling, col, row);
  Offset at = tiling->corners[kind][corner % tiling->sides];
  Vec offset = corner == NONE ? tiling->centers[kind] : (Vec){at.x, at.y};
  return matrix_apply(&grid->matrix,
                      (Vec){col * tiling->step.x + offset.x, row * tiling->step.y + offset.y});
}

static Vec center(const Layout *layout, uint32_t node) {
  return point_of(layout, node, NONE);
}

static void add_side(const Layout *layout, uint32_t node, uint32_t side, Shapes *out) {
  shapes_move_to(out, point_of(layout, node, side));
  shapes_line_to(out, point_of(layout, node, side + 1));
}

static uint32_t list_corners(const Layout *layout, uint32_t node, Vec corners[6]) {
  uint32_t count = ((const Lattice *)layout)->tiling->sides;
  for (uint32_t i = 0; i < count; i++) corners[i] = point_of(layout, node, i);
  return count;
}

static void add_cell(const Layout *layout, uint32_t node, Shapes *out) {
  Vec corners[6];
  shapes_add_points(out, corners, list_corners(layout, node, corners), true);
}

static uint32_t node_at(const Lattice *grid, uint32_t col, uint32_t row) {
  return col < grid->cols && row < grid->rows ? 1 + row * grid->cols + col : 0;
}

static uint32_t locate(const Layout *layout, Vec point) {
  const Lattice *grid = (const Lattice *)layout;
  Matrix to_grid = matrix_inverse(&grid->matrix);
  Vec at = matrix_apply(&to_grid, point);
  uint32_t col = (uint32_t)clamp(at.x / grid->tiling->step.x, 0, grid->cols - 1);
  uint32_t row = (uint32_t)clamp(at.y / grid->tiling->step.y, 0, grid->rows - 1),
           nearest = node_at(grid, col, row);
  for (uint32_t i = 0; i < 9; i++) {
    uint32_t node = node_at(grid, col + i % 3 - 1, row + i / 3 - 1);
    if (node &&
        vec_distance(center(layout, node), point) < vec_distance(center(layout, nearest), point))
      nearest = node;
  }
  return nearest;
}

// Marks the cells of a stretch of one row that are wanted, halving it until that is plain.
static void keep_wanted(Lattice *grid, const Region *region, bool covers, uint32_t col,
                        uint32_t row, uint32_t count) {
  const Tiling *tiling = grid->tiling;
  Layout *layout = &grid->layout;
  Box span = {col * tiling->step.x, row * tiling->step.y,
              (col + count) * tiling->step.x + tiling->extra.x,
              (row + 1) * tiling->step.y + tiling->extra.y};
  Vec corners[6] = {{span.left, span.top},
                    {span.right, span.top},
                    {span.right, span.bottom},
                    {span.left, span.bottom}};
  for (int i = 0; i < 4; i++) corners[i] = matrix_apply(&grid->matrix, corners[i]);
  uint32_t first = node_at(grid, col, row),
           sides = count == 1 ? list_corners(layout, first, corners) : 4;
  Box box = box_around(corners, sides);
  if (region_holds(region, corners, sides) ||
      (covers && count == 1 && region_side_of(region, box) != SIDE_OUTSIDE)) {
    memset(layout->graph.flags + first, 0, count);
    layout->cell_count += count;
    layout->bounds = box_union(layout->bounds, box);
  } else if (count > 1 && region_side_of(region, box) != SIDE_OUTSIDE) {
    keep_wanted(grid, region, covers, col, row, count / 2);
    keep_wanted(grid, region, covers, col + count / 2, row, count - count / 2);
  }
}

static void link_cells(Lattice *grid) {
  const Tiling *tiling = grid->tiling;
  Graph *graph = &grid->layout.graph;
  *graph = layout_table_graph(1 + grid->cols * grid->rows);
  graph->is_hex = tiling == &HEXAGONS;
  Indices hops = {0};
  uint32_t cols = grid->cols, rows = grid->rows, sides = tiling->sides;
  for (uint32_t row = 0, node = 1; row < rows; row++) {
    for (uint32_t col = 0; col < cols; col++, node++) {
      graph->first_side[node + 1] = node * sides;
      // Away from the grid's edges, a cell lies as the last but one does.
      if (col > 2 && col + 1 < cols && row > 0 && row + 1 < rows) {
        graph->first_hop[node] = graph->first_hop[node - 2];
        continue;
      }
      graph->first_hop[node] = (uint32_t)hops.count;
      const Offset *steps = tiling->neighbours[kind_at(tiling, col, row)];
      for (uint32_t side = 0; side < sides; side++)
        array_push(&hops,
                   node_at(grid, col + (uint32_t)steps[side].x, row + (uint32_t)steps[side].y) -
                       node);
    }
  }
  graph->hops = hops.at;
}

// The same lattice carried on until it covers low..high. Returns how many cells that takes.
static double extend_axis(double low, double high, double unit, double period, double step,
                          double *start) {
  *start -= (ceil((*start - low) / (unit * period)) + 1) * unit * period;
  return ceil((high - *start) / (unit * step)) + 1;
}

static Layout *lay_tiling(const Tiling *tiling, const GridSpec *spec, Error *error) {
  Box box = grid_turned_bounds(spec);
  Vec size = {box_width(box), box_height(box)}, step = tiling->step, extra = tiling->extra;
  Vec cell = grid_cell(spec, (Vec){size.x / (spec->cols * step.x + extra.x) / tiling->unit.x,
                                   size.y / (spec->rows * step.y + extra.y) / tiling->unit.y});
  Vec unit = {cell.x * tiling->unit.x, cell.y * tiling->unit.y};
  double cols = spec->cols > 0 ? spec->cols : floor((size.x / unit.x - extra.x) / step.x + 1e-9);
  double rows = spec->rows > 0 ? spec->rows : floor((size.y / unit.y - extra.y) / step.y + 1e-9);
  Vec middle =
      spec->has_center ? vec_turn(spec->center, vec_heading(-spec->angle)) : box_center(box);
  Vec start = {middle.x - (cols * step.x + extra.x) * unit.x / 2,
               middle.y - (rows * step.y + extra.y) * unit.y / 2};
  bool anchored = spec->has_center || spec->turns;
  if (anchored)
    start = (Vec){middle.x - tiling->anchor.x * unit.x, middle.y - tiling->anchor.y * unit.y};
  if (anchored || spec->covers) {
    cols = extend_axis(box.left, box.right, unit.x, tiling->period.x, step.x, &start.x);
    rows = extend_axis(box.top, box.bottom, unit.y, tiling->period.y, step.y, &start.y);
  }
  if (!(size.x > 0 && size.y > 0 && cols > 0 && rows > 0)) cols = rows = 0;
  if (!grid_fits(cols * rows, error)) return NULL;

  Lattice *grid = layout_new(sizeof(Lattice));
  Layout *layout = &grid->layout;
  grid->tiling = tiling;
  grid->cols = (uint32_t)cols;
  grid->rows = (uint32_t)rows;
  grid->matrix = matrix_then((Matrix){unit.x, 0, 0, unit.y, start.x, start.y},
                             matrix_about((Vec){0, 0}, (Vec){1, 1}, spec->angle));
  layout->middle = vec_turn(middle, vec_heading(spec->angle));
  layout->angle = spec->angle;
  layout->center = center;
  layout->add_side = add_side;
  layout->add_cell = add_cell;
  layout->locate = locate;
  link_cells(grid);
  for (uint32_t row = 0; row < grid->rows; row++)
    keep_wanted(grid, shapes_region(spec->within), spec->covers, 0, row, grid->cols);
  return layout;
}

Layout *layout_hex(const GridSpec *spec, Error *error) {
  return lay_tiling(&HEXAGONS, spec, error);
}

Layout *layout_triangle(const GridSpec *spec, Error *error) {
  return lay_tiling(&TRIANGLES, spec, error);
}
