// What the ground round a point does to its light: cast shadows and occlusion.
//
// Both are worked out on a coarse grid, but as functions of the point's own height, so they keep
// the sharp edges of the surface. Each value holds:
//   [0] - [1] * height   the steepest rise from the point toward the light
//   [2], [3]             the mean height round it, near and far
#pragma once

#include "field/field.h"
#include "field/filter.h"

typedef struct {
  Vec heading;         // A unit vector toward the light.
  double sine, cosine; // Of its elevation.
  double reach;        // Of shadows and occlusion.
} Light;

// The deviations of the two means, as shares of the reach.
#define OCCLUSION_NEAR (1.0 / 14)
#define OCCLUSION_FAR (1.0 / 3.5)

// The grid borrows the light.
Filter *surroundings_new(const Field *height, const Light *light, Box area, double pixel);
