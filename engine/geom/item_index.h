// Finding the item at a point.
#pragma once

#include "geom/shapes.h"

// Builds the index, which `shapes` then owns. After this, any thread may call shapes_item_at.
void shapes_index_items(const Shapes *shapes);

// The last item that holds the point, or NONE. An outline counts as inside.
uint32_t shapes_other_item_at(const Shapes *shapes, Vec point, uint32_t passed_over);

static inline uint32_t shapes_item_at(const Shapes *shapes, Vec point) {
  return shapes_other_item_at(shapes, point, NONE);
}
