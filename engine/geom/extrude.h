// Shapes raised into prisms, in oblique projection: a roof is its outline moved by its height.
#pragma once

#include "base/error.h"
#include "geom/column.h"
#include "geom/shapes.h"

// The faces that can be seen, from back to front. The lists have an entry for each.
typedef struct {
  Shapes *faces;
  Numbers tops, facings, items; // Items count from 1.
} Extrusion;

// `angle` is the heading of up. An open line becomes a thin wall, and an item with no height
// nothing. The caller owns all of `made`, whatever it returns.
bool shapes_extrude(const Shapes *shapes, PerItem heights, double angle, Extrusion *made,
                    Error *error);
