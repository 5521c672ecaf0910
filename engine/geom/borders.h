// Which items of a set touch along their edges, and where. A corner of one item may lie in the
// middle of another's edge.
#pragma once

#include "geom/shapes.h"

// A straight stretch of an item's outline with one neighbour, or none, along all of it.
typedef struct {
  uint32_t from, to; // Indices of `corners`.
  uint32_t item;
  uint32_t twin; // The neighbour's border that runs the other way, or NONE.
} Border;

typedef struct {
  Points corners;
  ARRAY(Border) all; // Item by item, clockwise round each outline.
} Borders;

Borders borders_find(const Shapes *shapes);
void borders_free(Borders *borders);
