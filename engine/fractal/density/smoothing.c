// What a cell does not keep goes to a histogram half the size, is smoothed there, and is spread
// back.
#include "fractal/density/smoothing.h"

#include "base/threads.h"

// A cell with FEW points or fewer is smoothed fully, and one with MANY or more not at all.
static const float FEW = 2, MANY = 40;

enum { FINE_LEVELS = 3, BAND = 64 };

static Histogram split(const Histogram *whole) {
  Histogram half = {(whole->cols + 1) / 2, (whole->rows + 1) / 2, whole->first_row / 2, NULL};
  half.cells = NEW(Cell, half.cols * half.rows);
  for (size_t row = 0; row < whole->rows; row++) {
    Cell *cells = whole->cells + row * whole->cols, *sums = half.cells + row / 2 * half.cols;
    for (size_t col = 0; col < whole->cols; col++) {
      float share = (MANY - cells[col][3]) * (1 / (MANY - FEW));
      share = share > 0 ? share : 0;
      Cell given = cells[col] * (share < 1 ? share : 1);
      sums[col / 2] += given;
      cells[col] -= given;
    }
  }
  return half;
}

static void spread(const Histogram *half, const Histogram *whole) {
  for (size_t row = 0; row < whole->rows; row++) {
    size_t other_row = row % 2 ? row / 2 + (row / 2 + 1 < half->rows) : row / 2 - (row > 0);
    const Cell *near = half->cells + row / 2 * half->cols,
               *far = half->cells + other_row * half->cols;
    Cell *cells = whole->cells + row * whole->cols;
    Cell own = (3 * near[0] + far[0]) * (1.0F / 64), before = own;
    for (size_t col = 0; col < half->cols; col++) {
      Cell after = col + 1 < half->cols ? (3 * near[col + 1] + far[col + 1]) * (1.0F / 64) : own;
      cells[2 * col] += 3 * own + before;
      if (2 * col + 1 < whole->cols) cells[2 * col + 1] += 3 * own + after;
      before = own;
      own = after;
    }
  }
}

// With `coarse`, the last level is taken from there.
static void smooth(const Histogram *histogram, int levels, const Histogram *coarse) {
  if (levels == 0) {
    if (coarse)
      memcpy(histogram->cells,
             coarse->cells + (histogram->first_row - coarse->first_row) * coarse->cols,
             histogram->rows * histogram->cols * sizeof(Cell));
    return;
  }
  Histogram half = split(histogram);
  smooth(&half, levels - 1, coarse);
  spread(&half, histogram);
  memory_free(half.cells);
}

static void reduce_band(void *context, size_t index, int thread) {
  (void)thread;
  const Smoothing *all = context;
  size_t first = all->packed->first_row + index * BAND;
  Histogram band = histogram_unpack(all->packed, first, first + BAND);
  for (int level = 0; level < all->fine_levels; level++) {
    Histogram half = split(&band);
    memory_free(band.cells);
    band = half;
  }
  memcpy(all->coarse.cells + (band.first_row - all->coarse.first_row) * band.cols, band.cells,
         band.rows * band.cols * sizeof(Cell));
  memory_free(band.cells);
}

Smoothing smoothing_new(const PackedHistogram *packed, int levels) {
  int fine = levels < FINE_LEVELS ? levels : FINE_LEVELS;
  Smoothing all = {packed, fine, {0}};
  if (!levels) return all;
  all.coarse = (Histogram){((packed->cols - 1) >> fine) + 1, ((packed->rows - 1) >> fine) + 1,
                           packed->first_row >> fine, NULL};
  all.coarse.cells = NEW(Cell, all.coarse.cols * all.coarse.rows);
  threads_for((packed->rows + BAND - 1) / BAND, reduce_band, &all);
  smooth(&all.coarse, levels - fine, NULL);
  return all;
}

Histogram smoothing_band(const Smoothing *smoothing, size_t first, size_t end) {
  size_t margin = smoothing->fine_levels ? 1 << FINE_LEVELS : 0;
  Histogram band =
      histogram_unpack(smoothing->packed, first > margin ? first - margin : 0, end + margin);
  if (margin) smooth(&band, smoothing->fine_levels, &smoothing->coarse);
  return band;
}
