// Where a maze's cells lie on the page. Each kind of grid begins with a Layout, and works its
// geometry out only when asked.
#pragma once

#include "base/error.h"
#include "field/field.h"
#include "geom/shapes.h"
#include "maze/graph.h"

#define MAZE_MAX_CELLS 1e8

typedef struct Layout Layout;

struct Layout {
  Object object;
  Graph graph; // With every side closed, and no `open` table.
  uint32_t cell_count;
  Box bounds;
  Vec middle; // What it is symmetric about, if anything.
  double angle;
  bool is_polar;
  const Layout *grid; // That its cells were cut from, or NULL.
  uint32_t *origins;  // By node, the node of that grid.
  Vec (*center)(const Layout *layout, uint32_t node);
  // Adds a side, clockwise round its cell, as a contour of its own.
  void (*add_side)(const Layout *layout, uint32_t node, uint32_t side, Shapes *out);
  void (*add_cell)(const Layout *layout, uint32_t node, Shapes *out);
  // The node across a side, even where the graph hides it because the side can never open.
  uint32_t (*beyond)(const Layout *layout, uint32_t node, uint32_t side);
  // The rest may be NULL. A quick way to the node at a point, which may be absent.
  uint32_t (*locate)(const Layout *layout, Vec point);
  // Continues a contour from a cell's centre to its neighbour's, where a straight line will not do.
  void (*add_passage)(const Layout *layout, uint32_t node, uint32_t side, Shapes *out);
  // The direction of a cell's row, where rows curve.
  Vec (*tangent)(const Layout *layout, uint32_t node);
  // A cell's column and row, from 0.
  void (*position)(const Layout *layout, uint32_t node, uint32_t *col, uint32_t *row);
  void (*destroy)(Layout *layout);
  bool tidy, disjoint;     // Of the cells' shapes.
  uint32_t *nodes, *items; // See layout_number.
};

typedef struct {
  const Shapes *within;
  double cell, cols, rows; // 0 when not given.
  double angle;
  uint32_t turns; // The symmetry that it should have, as symmetry.h counts it, or 0.
  bool covers;    // It keeps the cells that the outline cuts, and perhaps a few more.
  bool has_center;
  Vec center;
  const Field *heading, *widths; // For a flow maze. They have values everywhere.
  uint64_t seed;
  bool is_lenient; // A flow maze may also step obliquely between its rows.
} GridSpec;

// `size` is that of the kind's own struct.
void *layout_new(size_t size);

// A graph of tables to fill in, with every node absent.
Graph layout_table_graph(uint32_t node_count);

// Once `first_side` is filled in, gives each node hops of its own, all to the absent node.
void layout_wall_in(Graph *graph);

// The bounds of `within` as the turned grid sees them.
Box grid_turned_bounds(const GridSpec *spec);
// A cell's width and height, given those that `cols` and `rows` would each make.
Vec grid_cell(const GridSpec *spec, Vec counted);
bool grid_fits(double cells, Error *error);

Layout *layout_square(const GridSpec *spec, Error *error);
Layout *layout_hex(const GridSpec *spec, Error *error);
Layout *layout_triangle(const GridSpec *spec, Error *error);
Layout *layout_polar(const GridSpec *spec, Error *error);
Layout *layout_flow(const GridSpec *spec, Error *error);
Layout *layout_of_cells(const Shapes *shapes);

// A square layout's map from columns and rows to the page.
Matrix layout_square_matrix(const Layout *layout);

// Cells are numbered from 0 in the order of their nodes. Fills in `nodes` (by item) and `items`
// (by node, NONE where absent), which a large maze that is only carved never needs.
const Layout *layout_number(const Layout *layout);

// The cell of `graph` at the point, or else the nearest. NONE when there are no cells.
uint32_t layout_nearest(const Layout *layout, const Graph *graph, Vec point);

// The mean distance from a cell's centre to those of its neighbours, or 0 if it has none.
double layout_pitch(const Layout *layout, uint32_t node);

bool layout_is_on_border(const Layout *layout, uint32_t node);
Shapes *layout_cells(const Layout *layout, const uint32_t *nodes, size_t count);

// Continues a contour from a cell's centre through one of its sides.
void layout_add_passage(const Layout *layout, uint32_t node, uint32_t side, Shapes *out);
extern const ObjectType LAYOUT_TYPE;
