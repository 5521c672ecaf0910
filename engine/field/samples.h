// The points at which a paint is worked out in one go: pixels of one tile, or any others.
#pragma once

#include "geom/vec.h"

// Pixels come in spans, which are runs along a row. A tile is a few spans wide.
enum {
  SPAN = 8,
  TILE_COLS = 64,
  TILE_ROWS = 66,
  TILE_SPANS = TILE_COLS / SPAN * TILE_ROWS,
  SAMPLES_MAX = TILE_SPANS * SPAN
};

typedef struct {
  uint8_t col, row; // Of its first pixel, within the tile.
} PixelSpan;

// Points that are close in the list are close on the page.
typedef struct {
  size_t count; // A multiple of SPAN, up to SAMPLES_MAX.
  const double *x, *y;
  double pixel; // The width of one, on the page.
  // Above 1, they come in squares of so many a side, column by column, which each cover a pixel.
  int side;
  // The rest is set only when the points are the centres of pixels.
  const PixelSpan *spans;
  int left, top; // The tile's first pixel.
  Matrix to_page;
} Samples;

static inline Vec samples_point(const Samples *samples, size_t index) {
  return (Vec){samples->x[index], samples->y[index]};
}
