// A surface under one light.
#pragma once

#include "paint/paint.h"

typedef struct {
  const Field *height, *gloss, *metal;
  const Paint *color;
  double heading, elevation; // Toward the light, in degrees.
  double reach;              // Of shadows and occlusion. 0 turns them off.
  double print_pixel; // A picture with wider pixels takes the mean tone that these would show.
} ReliefSpec;

Paint *paint_relief(const ReliefSpec *spec);
