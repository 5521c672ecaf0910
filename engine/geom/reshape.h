// Changes to the course of each contour. An item whose argument is missing stays as it is.
#pragma once

#include "geom/column.h"
#include "geom/shapes.h"

typedef enum {
  RESHAPE_ROUND,     // Corners become arcs of this radius, or as much as there is room for.
  RESHAPE_SMOOTH,    // The curve that cutting corners tends to. It ignores the amount.
  RESHAPE_SIMPLIFY,  // Drops the points that move it by less than this.
  RESHAPE_RESAMPLE,  // Evenly spaced points, about this far apart.
  RESHAPE_SUBDIVIDE, // Keeps its points, and adds more until no edge is longer than this.
} Reshape;

// In the order of Reshape, ending in NULL.
extern const char *const RESHAPE_NAMES[];

Shapes *shapes_reshaped(const Shapes *shapes, Reshape how, PerItem amount);

// The part of each item between two shares of the length of all its contours.
Shapes *shapes_trimmed(const Shapes *shapes, PerItem from, PerItem to);
