// Round grains by the million, as a paint: they pile up in floats, a tile at a time.
#pragma once

#include "paint/paint.h"

typedef struct {
  const Column *xs, *ys; // A point that is missing is left out.
  PerItem size, opacity;
  const Paint *paint; // Any: one colour, one for each point, or one with a kind.
} PointsSpec;

Paint *paint_points(const PointsSpec *spec);

// Round all the grains.
Box points_bounds(const PointsSpec *spec);
