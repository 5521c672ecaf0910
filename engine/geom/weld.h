// Gives one index to points that are the same but for rounding.
#pragma once

#include "base/map.h"
#include "geom/vec.h"

// An overlay moves a point by up to 2^-17 on each axis, and may do so more than once.
#define WELD_DISTANCE 0x1p-14

// The same, or less for a drawing so small that this would lose its detail.
static inline double weld_reach(Box bounds) {
  return clamp(1e-5 * box_size(bounds), 1e-12, WELD_DISTANCE);
}

// A zeroed Welder with a `reach` is empty.
typedef struct {
  double reach;
  Points points;
  Indices next; // The point added before this one to the same square.
  Map squares;
} Welder;

// The index of an earlier point within reach on both axes, or else of this one, newly added.
uint32_t welder_add(Welder *welder, Vec point);
void welder_free(Welder *welder);
