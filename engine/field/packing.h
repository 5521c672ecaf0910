// Circles that fill an area without overlapping, the largest first.
#pragma once

#include "base/error.h"
#include "field/field.h"
#include "geom/shapes.h"

typedef struct {
  const Shapes *within; // If its items are disjoint, no circle crosses from one to another.
  const Field *smallest, *largest; // Of the radius, at a circle's centre.
  double gap;
  uint64_t seed;
} PackingSpec;

// The caller frees both lists, whatever it returns.
bool pack_circles(const PackingSpec *spec, Points *centers, Numbers *radii, Error *error);
