// The points at which a paint is worked out in one go: pixels of one tile, or any others.
#pragma once

#include "geom/vec.h"

// Pixels come in spans, which are runs along a row. A tile is a few spans wide.
enum {
  SPAN = 8,
  TILE_COLS = 64,
  TILE_ROWS = 66,
  TILE_SPANS = TILE_COLS / SPAN * TILE_ROWS,
  SAMPLES_MAX = TILE_SPANS * SPAN,
  SUBSAMPLES_MAX = 16 * 16
};

// A span's floats as one vector, for adding and multiplying.
typedef float SpanFloats __attribute__((vector_size(SPAN * 4), aligned(4), may_alias));
#define SPAN_AT(floats) (*(SpanFloats *)(floats))

typedef struct {
  uint8_t col, row; // Of its first pixel, within the tile.
} PixelSpan;

// The widest vector holds this many floats.
enum { GROUP = 2 * SPAN };

// Where a pixel's centre, and those of its neighbours, lie among the samples of its tile.
typedef struct {
  uint16_t own, left, right, above, below;
} Neighbors;

// Points that are close in the list are close on the page.
typedef struct {
  size_t count;        // Up to SAMPLES_MAX: a multiple of GROUP, or of SPAN if they are exact.
  bool is_exact;       // They are for a script, and so are worked out in doubles throughout.
  double pixel;        // The width of one, on the page.
  const double *x, *y; // The centres of pixels go without these until they are needed.
  // The same places less `origin`, for fields that are worked out in floats.
  const float *near_x, *near_y;
  Vec origin;
  Matrix to_page; // From pixels. It is set with either of the two kinds below.
  // For the centres of pixels.
  const PixelSpan *spans;
  int left, top; // The tile's first pixel.
  // For pixels that are sampled again, at `side` squared places each. They come a GROUP at a time:
  // the first place of each of its pixels, then the second, and so on.
  int side;
  const Neighbors *neighbors; // For each of those pixels. NULL when their centres are not at hand.
} Samples;

static inline Vec samples_point(const Samples *samples, size_t index) {
  return (Vec){samples->x[index], samples->y[index]};
}

// From a pixel's centre. The grid is sheared, so that no two places share a row or a column.
static inline Vec subsample_offset(int side, int place) {
  int across = place / side, down = place % side;
  return (Vec){(across + (down + 0.5) / side) / side - 0.5,
               (down + 1 - (across + 0.5) / side) / side - 0.5};
}

// Numbers for each sample, in one of two precisions.
typedef struct {
  const void *at;
  bool is_double;
} Values;

static inline double value_at(Values values, size_t index) {
  return values.is_double ? ((const double *)values.at)[index] : ((const float *)values.at)[index];
}

// Gives the centres of pixels their `x` and `y`, if they lack them. `room` holds two for each.
void samples_locate(Samples *samples, double *room);

// The box round them.
Box samples_extent(const Samples *samples);

// The same samples in other places, which go in `room` unless they are the centres of pixels. A
// missing push is 0. Samples that are pushed must be located.
Samples samples_moved(const Samples *samples, const Matrix *matrix, double *room);
Samples samples_pushed(const Samples *samples, const double *dx, const double *dy, double *room);
