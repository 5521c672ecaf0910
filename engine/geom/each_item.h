// Making a new item from each of a set's, on all cores.
#pragma once

#include "geom/shapes.h"

// Adds contours to the item being built, from any thread. It may clear `out->tidy`.
typedef void ItemMaker(void *context, uint32_t item, Shapes *out);

// The result is tidy unless a maker says otherwise. `work` is about how many points GEOS will see.
Shapes *shapes_make_each(size_t count, size_t work, ItemMaker *make, void *context);
