// Turns a shaded paint into pixels: anti-aliased where it changes, and dithered.
#pragma once

#include "paint/shader.h"

typedef struct {
  int left, top, width, height;
} PixelBox;

// The pixels that a box touches.
PixelBox pixel_box(Box box);

enum { SHADE_MOST_SAMPLES = 16, SHADE_TILE_WIDTH = TILE_COLS - 2 };

typedef struct {
  const Shader *shader;
  SampleCache *cache; // May be NULL.
  Matrix to_page;     // From pixels to the paint's coordinates.
  int samples;        // Along each side of a pixel that needs them.
  PixelBox box;
  const uint8_t *mask; // Pixels where it is 0 may be left as anything. May be NULL.
  size_t mask_stride;
  // One of these is filled in, with `box.width` to a row. The pixels are premultiplied ARGB,
  // dithered.
  uint32_t *pixels;
  Tone *tones;
} Shading;

void shade_pixels(const Shading *shading);
