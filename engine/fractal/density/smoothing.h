// Smoothing a histogram where few points have landed, a band of rows at a time.
//
// Each cell is spread over as many as 2^levels, the wider the fewer points it has.
#pragma once

#include "fractal/density/histogram.h"

// Rows nearer than this to either end differ from those of a taller histogram.
static inline size_t smoothing_margin(int levels) {
  return levels ? (size_t)2 << (levels < 2 ? 2 : levels) : 0;
}

typedef struct {
  const PackedHistogram *packed;
  int fine_levels;  // These are worked out for each band.
  Histogram coarse; // The level below them, smoothed. Its owner frees the cells.
} Smoothing;

Smoothing smoothing_new(const PackedHistogram *packed, int levels);

// A histogram that has these rows, and a few more. `first` is a multiple of 8, and the rows that
// are read reach 8 beyond. The caller frees the cells. Any thread may call this.
Histogram smoothing_band(const Smoothing *smoothing, size_t first, size_t end);
