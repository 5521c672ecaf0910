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

// The lines along which two items touch, each once. `firsts` and `seconds` get their items, the
// lesser first.
Shapes *borders_shared(const Borders *borders, Indices *firsts, Indices *seconds);

// The outlines that the borders make, for so many items. Only `from`, `to` and `item` are read.
Shapes *borders_enclose(const Borders *borders, size_t count);
