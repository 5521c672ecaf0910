// Turns a shaded paint into pixels: anti-aliased where it changes, and dithered.
#pragma once

#include "paint/paint.h"

typedef struct {
  int left, top, width, height;
} PixelBox;

// The pixels that a box touches.
PixelBox pixel_box(Box box);

typedef struct {
  const Paint *paint;
  Matrix to_page; // From pixels to the paint's coordinates.
  int samples;    // Along each side of a pixel that needs them.
  PixelBox box;
  const uint8_t *mask; // Only pixels where it is not 0 are shaded. May be NULL.
  size_t mask_stride;
  uint32_t *pixels; // Premultiplied ARGB, `box.width` to a row.
} Shading;

void shade_pixels(const Shading *shading);
