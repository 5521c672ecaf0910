// Turns a shaded paint into pixels: anti-aliased where it changes, and dithered.
#pragma once

#include "paint/shader.h"

typedef struct {
  int left, top, width, height;
} PixelBox;

// The pixels that a box touches.
PixelBox pixel_box(Box box);

static inline Box pixel_box_extent(PixelBox box) {
  return (Box){box.left, box.top, box.left + box.width, box.top + box.height};
}

// Bayer's ordered dither, from 8 to 248. Unlike noise it compresses well, and it leaves whole
// values as they are.
static inline uint16_t dither_threshold(int x, int y) {
  static const uint8_t BAYER[4][4] = {{0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}};
  return (uint16_t)(BAYER[y & 3][x & 3] * 16 + 8);
}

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
