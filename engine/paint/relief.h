// A surface under one light.
#pragma once

#include "paint/paint.h"

typedef struct {
  const Field *height, *gloss, *metal;
  const Paint *color;
  double heading, elevation; // Toward the light, in degrees.
  double reach;              // Of shadows and occlusion. 0 turns them off.
} ReliefSpec;

Paint *paint_relief(const ReliefSpec *spec);
