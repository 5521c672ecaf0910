// Points and routes that stay inside cells of any shape.
#pragma once

#include "geom/shapes.h"

// The side that two cells share, clockwise round the first.
typedef struct {
  const Vec *points;
  size_t count;
  double length;
} Gate;

// The centroid if it lies well inside the item, or else a point that does. NaN for an empty item.
Vec inside_point(const Shapes *cells, uint32_t item);

// Continues a contour from centers[0] in items[0] to centers[1] in items[1]. It goes straight
// where that passes through the gate and meets no other wall. With `bends`, two control points, it
// then takes their curve instead, if that does the same.
void inside_cross(const Shapes *cells, const uint32_t items[2], const Vec centers[2],
                  const Vec *bends, Gate gate, Shapes *out);
