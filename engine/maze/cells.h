// What a kind of layout needs that is built on layout_of_cells.
#pragma once

#include "maze/layout.h"

typedef struct {
  uint32_t first, count; // Of `corners`.
  uint32_t beyond;
  double length;
} CellSide;

typedef struct {
  Layout layout;
  Shapes *given, *tidied;
  Points centers; // By node. Item i is node i + 1.
  Points corners;
  ARRAY(CellSide) sides;
} Cells;

// 0 for two cells that may be linked. Others are linked only where nothing else joins them, the
// lower numbers first.
typedef double LinkFault(const Layout *layout, uint32_t node, uint32_t other);

// `size` is that of the kind's own struct, which begins with Cells. It sets any of `centers` that
// it wants to, and then calls cells_link. `fault` may be NULL.
void *cells_new(size_t size, const Shapes *shapes);
void cells_link(Cells *cells, LinkFault *fault);

// `bends` is as inside_cross has it.
void cells_add_passage(const Layout *layout, uint32_t node, uint32_t side, const Vec *bends,
                       Shapes *out);
void cells_destroy(Layout *layout);
