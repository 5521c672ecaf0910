// Pictures of a point source's density. They are worked out again for each output, at its
// resolution.
#pragma once

#include "fractal/density/point_source.h"
#include "paint/paint.h"

typedef struct {
  const PointSource *source;
  Matrix to_page;
  Box frame;
  double resolution; // The fewest cells along the frame's long side.
  double samples;    // At that resolution. A finer picture takes more.
  // For a flame.
  double brightness, gamma, gamma_threshold, vibrancy;
  bool smooths;
  Color background;
} ExposureSpec;

// From 0, where nothing landed, to 1, on a logarithmic scale.
Field *exposure_field(const ExposureSpec *spec);
Paint *exposure_paint(const ExposureSpec *spec);
