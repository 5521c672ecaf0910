// A filter over the whole plane, such as a blur. Its source is sampled on a square grid, filtered a
// block at a time as it is read, and interpolated. The grid is fixed to the page, so a crop sees
// the same values, and its step follows the filter's width, so a wide filter costs no more.
#pragma once

#include "base/object.h"
#include "field/samples.h"

typedef float FilterValue __attribute__((vector_size(16)));

typedef struct FilterSpec FilterSpec;

struct FilterSpec {
  double step;
  int block;      // Nodes along a block's side: a power of two from SPAN to TILE_COLS.
  int subsamples; // Along each side of a node's cell. The node is their mean.
  void (*sample)(const FilterSpec *spec, const Samples *samples, FilterValue *values);
  // Makes `side` nodes square from a window with `margin` more on every side, which it may change.
  void (*apply)(const FilterSpec *spec, FilterValue *window, int side, FilterValue *out);
  int margin;
  double deviation; // For filter_blur, in steps.
  const void *source;
  const void *settings;
};

typedef struct Filter Filter;

// Returns an object, which takes over `owned`. It keeps as many blocks as painting `area` in bands
// of pixels that wide will read again. For points in any order, give an endless `area`.
Filter *filter_new(FilterSpec spec, void *owned, Box area, double pixel);

void filter_read(const Filter *filter, const Samples *samples, FilterValue *values);

// The same at one point, for a filter with small blocks that is read here and there.
FilterValue filter_at(const Filter *filter, Vec point);

// Completes a spec that has its step, for a Gaussian blur with that standard deviation.
FilterSpec filter_blur(FilterSpec spec, double deviation);

// A Gaussian blur of a square of nodes, with `taps` taps to each side that lie `stride` apart. The
// result is smaller by that reach on every side, and `out` may be `in`.
void filter_convolve(const FilterValue *in, int side, double deviation, int taps, int stride,
                     FilterValue *out);

// For the mean of a field that may be missing: the value and a weight of 1, or else zeros.
static inline FilterValue filter_weighted(double value) {
  return fabs(value) < 1e30 ? (FilterValue){(float)value, 1} : (FilterValue){0};
}

// The nodes that the points of one box read.
typedef struct {
  FilterValue *nodes;
  int cols, rows;
  Matrix to_nodes; // From the page.
} FilterWindow;

// Its nodes are NULL when the box holds too many. The caller frees them.
FilterWindow filter_window(const Filter *filter, Box box);

// Room for a float for each node, as filter_window_read needs it. The caller frees it.
float *filter_window_plane(const FilterWindow *window);
void filter_window_read(const FilterWindow *window, const float *plane, const Samples *samples,
                        float *values);

// As filter_read, with each channel apart. It is quicker, and its last bits differ unless the
// samples are exact. They need not be located.
void filter_read_planes(const Filter *filter, const Samples *samples, float *const planes[4]);

// Drops the blocks that it keeps, and returns the object that it took over.
void *filter_forget(const Filter *filter);
