// Parallel lines across areas.
#pragma once

#include "base/error.h"
#include "geom/column.h"
#include "geom/shapes.h"

// The lines inside each item. They are laid out from the origin, so they carry on from one item to
// the next. An item without a spacing gets none. NULL when there would be too many.
Shapes *shapes_hatched(const Shapes *shapes, PerItem spacing, PerItem angle, Error *error);
