// Turns a shaded paint into pixels: anti-aliased where it changes.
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

enum { SHADE_TILE_WIDTH = TILE_COLS - 2 };

typedef struct {
  const Shader *shader;
  SampleCache *cache; // May be NULL.
  Matrix to_page;     // From pixels to the paint's coordinates.
  int samples;        // Along each side of a pixel that needs them.
  bool is_deep;       // The picture has more than eight bits, so its fields get less tolerance.
  PixelBox box;
  const uint8_t *mask; // Pixels where it is 0 may be left out, or be anything. May be NULL.
  size_t mask_stride;
  // Gets up to SHADE_TILE_WIDTH tones of a row, and may read up to TILE_COLS. Clear ones may be
  // left out, unless `keeps_clear` is set.
  void (*take)(void *context, PixelBox row, const Tone *tones);
  void *context;
  bool keeps_clear;
} Shading;

void shade_pixels(const Shading *shading);

// Fills in `tones` instead, with `box.width` to a row.
void shade_into(Shading shading, Tone *tones);
