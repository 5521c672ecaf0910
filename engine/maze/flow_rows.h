// The rows of a flow maze, divided into cells.
#pragma once

#include "maze/layout.h"

typedef struct {
  Vec center, tangent;
  double width; // That was asked for there.
  uint32_t row, col;
} FlowCell;

// A point on a row. A cell is all that lies nearest to its own.
typedef struct {
  Vec at;
  uint32_t cell;
} FlowSite;

// Both are in order along each row, and row by row.
typedef struct {
  ARRAY(FlowCell) cells;
  ARRAY(FlowSite) sites;
} FlowRows;

// Whatever it returns, call flow_rows_free.
bool flow_rows_make(const GridSpec *spec, FlowRows *rows, Error *error);
void flow_rows_free(FlowRows *rows);

// An item for each cell, and together they cover `within`. A piece of that which no row reaches
// becomes a further cell.
Shapes *flow_rows_tile(FlowRows *rows, const Shapes *within);
