// Slopes come from the samples next to each one, so a pixel costs one height.
#pragma once

#include "base/vector.h"
#include "paint/kernels.h"

static inline VectorMask is_there(Vector value) {
  return value <= K(INFINITY);
}

// The change from one sample to the next, from those on either side that have a height.
static inline Vector change_at(Vector before, Vector own, Vector after) {
  Vector both = (after - before) * K(0.5);
  if (vector_bits(is_there(both)) == (1U << WIDTH) - 1) return both;
  return vector_pick(is_there(both), both,
                     vector_pick(is_there(after), after - own,
                                 (Vector)((VectorMask)(own - before) & is_there(before))));
}

static void slopes_of_pixels(const Samples *samples, const Scalar *heights, Scalar *slopes_x,
                             Scalar *slopes_y) {
  enum { STRIDE = TILE_COLS + 2 * SPAN, BATCH = 16 * SPAN };
  static const ptrdiff_t SIDES[] = {-1, 1, -STRIDE, STRIDE};
  Scalar tile[(TILE_ROWS + 2) * STRIDE], beside[4][BATCH];
  memset(tile, 0xff, sizeof tile); // These bits are a NaN.
  for (size_t at = 0; at < samples->count; at += SPAN) {
    PixelSpan span = samples->spans[at / SPAN];
    memcpy(&tile[(span.row + 1) * STRIDE + span.col + SPAN], heights + at, SPAN * sizeof *tile);
  }
  Matrix m = matrix_inverse(&samples->to_page);
  for (size_t first = 0; first < samples->count; first += BATCH) {
    size_t count = samples->count - first < BATCH ? samples->count - first : BATCH;
    for (size_t at = 0; at < count; at += SPAN) {
      PixelSpan span = samples->spans[(first + at) / SPAN];
      _Pragma("GCC unroll 4") for (int k = 0; k < 4; k++)
          memcpy(beside[k] + at, &tile[(span.row + 1) * STRIDE + span.col + SPAN] + SIDES[k],
                 SPAN * sizeof *tile);
    }
    for (size_t at = 0; at < count; at += WIDTH) {
      Vector own = vector_load(heights + first + at);
      Vector across = change_at(vector_load(beside[0] + at), own, vector_load(beside[1] + at)),
             down = change_at(vector_load(beside[2] + at), own, vector_load(beside[3] + at));
      vector_store(slopes_x + first + at, across * K(m.xx) + down * K(m.yx));
      vector_store(slopes_y + first + at, across * K(m.xy) + down * K(m.yy));
    }
  }
}

// To the next subsample along an axis of the pixel, or else from the one before.
static inline Vector rise_at(const Scalar *own, int place, int side, ptrdiff_t gap) {
  Vector ahead = place + 1 < side ? vector_load(own + gap) - vector_load(own) : vector_of(NAN);
  return place ? vector_pick(is_there(ahead), ahead, vector_load(own) - vector_load(own - gap))
               : ahead;
}

static void slopes_of_subsamples(const Samples *samples, const Scalar *heights, Scalar *slopes_x,
                                 Scalar *slopes_y) {
  int side = samples->side;
  Vec a = vec_sub(subsample_offset(side, side), subsample_offset(side, 0)),
      b = vec_sub(subsample_offset(side, 1), subsample_offset(side, 0));
  Matrix to_page = matrix_then((Matrix){a.x, a.y, b.x, b.y, 0, 0}, samples->to_page),
         m = matrix_inverse(&to_page);
  for (size_t at = 0; at < samples->count;)
    for (int across = 0; across < side; across++)
      for (int down = 0; down < side; down++)
        for (size_t end = at + GROUP; at < end; at += WIDTH) {
          Vector rise_a = rise_at(heights + at, across, side, side * GROUP),
                 rise_b = rise_at(heights + at, down, side, GROUP);
          vector_store(slopes_x + at, rise_a * K(m.xx) + rise_b * K(m.yx));
          vector_store(slopes_y + at, rise_a * K(m.xy) + rise_b * K(m.yy));
        }
}

void VECTOR_NAME(slopes_find)(const Samples *samples, const void *heights, void *slopes_x,
                              void *slopes_y) {
  (samples->spans ? slopes_of_pixels : slopes_of_subsamples)(samples, heights, slopes_x, slopes_y);
}
