// Straight lines between pairs of points.
#pragma once

#include "geom/column.h"
#include "geom/shapes.h"

typedef struct {
  const Column *xs, *ys;
} PointColumns;

// An item for each pair, which is empty where a coordinate is missing. The columns are equally
// long.
Shapes *shapes_segments(PointColumns from, PointColumns to);
