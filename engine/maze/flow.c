// A layout whose rows follow a field of headings. Its passages run along the rows, or square to
// them.
#include "maze/cells.h"
#include "maze/flow_rows.h"

// In degrees: how far the straight way to a neighbour may stray from along a row, or from square to
// it.
static const double MOST_BEND = 35, MOST_SLANT = 16;

typedef struct {
  Cells cells;
  FlowRows rows;
} Flow;

static const FlowCell *cell_at(const Layout *layout, uint32_t node) {
  return &((const Flow *)layout)->rows.cells.at[node - 1];
}

static Vec tangent(const Layout *layout, uint32_t node) {
  return cell_at(layout, node)->tangent;
}

static void position(const Layout *layout, uint32_t node, uint32_t *col, uint32_t *row) {
  *col = cell_at(layout, node)->col;
  *row = cell_at(layout, node)->row;
}

// Of the four directions along a cell's row and square to it, the nearest to `way`.
static Vec axis_toward(const Layout *layout, uint32_t node, Vec way) {
  Vec along = tangent(layout, node);
  if (fabs(vec_dot(along, way)) < fabs(vec_cross(along, way))) along = vec_right(along);
  return vec_scale(along, vec_dot(along, way) < 0 ? -1 : 1);
}

static Vec way_between(const Layout *layout, uint32_t node, uint32_t other) {
  return vec_sub(layout->center(layout, other), layout->center(layout, node));
}

static double slant_of(const Layout *layout, uint32_t node, uint32_t other) {
  Vec way = vec_unit(way_between(layout, node, other));
  double worst = 0;
  for (int end = 0; end < 2; end++) {
    Vec axis = axis_toward(layout, end ? other : node, way);
    bool is_along = fabs(vec_dot(axis, tangent(layout, end ? other : node))) > 0.5;
    worst = greater(worst, fabs(atan2_degrees(vec_cross(axis, way), vec_dot(axis, way))) -
                               (is_along ? MOST_BEND : MOST_SLANT));
  }
  const FlowCell *a = cell_at(layout, node), *b = cell_at(layout, other);
  return a->row == b->row && a->col + 1 == b->col ? 0 : worst;
}

// Where a straight step would do, a curve that leaves and arrives on the cells' axes does instead.
static void add_passage(const Layout *layout, uint32_t node, uint32_t side, Shapes *out) {
  uint32_t other = graph_across(&layout->graph, node, side);
  Vec way = way_between(layout, node, other), leaving = axis_toward(layout, node, way),
      arriving = axis_toward(layout, other, way);
  double length = vec_length(way);
  Vec bends[] = {vec_step(layout->center(layout, node), leaving, length / 3),
                 vec_step(layout->center(layout, other), arriving, -length / 3)};
  bool is_aligned =
      lesser(vec_dot(leaving, way), vec_dot(arriving, way)) >= length * vec_heading(MOST_BEND).x;
  cells_add_passage(layout, node, side, is_aligned ? bends : NULL, out);
}

static void destroy(Layout *layout) {
  flow_rows_free(&((Flow *)layout)->rows);
  cells_destroy(layout);
}

Layout *layout_flow(const GridSpec *spec, Error *error) {
  FlowRows rows;
  if (!flow_rows_make(spec, &rows, error)) {
    flow_rows_free(&rows);
    return NULL;
  }
  Shapes *tiles = flow_rows_tile(&rows, spec->within);
  array_free(&rows.sites);
  Flow *flow = cells_new(sizeof(Flow), tiles);
  Layout *layout = &flow->cells.layout;
  flow->rows = rows;
  layout->tangent = tangent;
  layout->position = position;
  layout->add_passage = add_passage;
  layout->destroy = destroy;
  for (size_t i = 0; i < rows.cells.count; i++)
    flow->cells.centers.at[i + 1] = rows.cells.at[i].center;
  cells_link(&flow->cells, spec->is_lenient ? NULL : slant_of);
  object_drop(tiles);
  return layout;
}
