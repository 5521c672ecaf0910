// What a layer holds, as a paint. It is drawn in blocks as they are read, so it is never whole in
// memory.
#pragma once

#include "scene/scene.h"

typedef struct {
  Layer layer; // Only its nodes count. They are borrowed.
  Box extent;  // Round them.
  Rgba background;
  Matrix to_pixels; // To the device's own, on which it is drawn unless coarser ones are asked for.
  int samples;
  double reach;        // How far out of the order of the device's rows it may be read.
  double oversampling; // If above 1, it is drawn so many times finer.
} LayerPaintSpec;

Paint *paint_of_layer(const LayerPaintSpec *spec);
