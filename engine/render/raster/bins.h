// Sorts a plan's geometry into horizontal bands once, so that a band draws only what touches it.
#pragma once

#include "render/plan.h"

// A contour, or a stretch of a long stroked one. A layer's opening or closing has no points.
typedef struct {
  uint32_t step, item;
  Contour contour;
} BinEntry;

typedef ARRAY(BinEntry) Bin;

// One bin for each band, in drawing order. A closing step's clip follows it.
Bin *bins_fill(const Plan *plan, int band_height, size_t band_count);
void bins_free(Bin *bins, size_t band_count);
