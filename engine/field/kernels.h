// The inner loops of fields, compiled once for each width of vector. Counts are as for Samples.
#pragma once

#include "base/cpu.h"
#include "field/noise.h"
#include "geom/region.h"

// Each value is at[i] * scale + offset, so that sums and products with constants cost nothing.
typedef struct {
  const void *at;
  double scale, offset;
} Operand;

// With `is_quick`, the last few bits may differ from operator_apply's. `out` may be an operand.
// Floats serve only where interval_sensitivity is finite.
CPU_VECTOR_KERNEL(void, operate, Operator operation, Operand a, Operand b, bool is_quick,
                  size_t count, void *out);
CPU_KERNEL(void, convert, Operand from, bool from_doubles, size_t count, bool to_doubles, void *to);

// Replaces any count of values with the same bits as `log` gives.
CPU_KERNEL(void, logs, double *values, size_t count);

// These two write the centres of the samples' spans: as they are, or less the samples' origin.
CPU_KERNEL(void, samples_place, const Samples *samples, double *x, double *y);
CPU_KERNEL(void, samples_place_near, const Samples *samples, float *x, float *y);
CPU_KERNEL(void, samples_move, const Samples *samples, const Matrix *matrix, double *x, double *y);
CPU_KERNEL(void, samples_push, const double *places, const double *pushes, size_t count,
           double *out);
CPU_KERNEL(Box, samples_box, const Samples *samples, size_t first, size_t end);

// A smooth field's values within pixels, from those at their centres and their neighbours'.
CPU_KERNEL(void, subsamples_interpolate, const Samples *samples, const float *centres, float *out);

// Signed distances, within the bounds and the tolerance of the query.
CPU_VECTOR_KERNEL(void, distances, const Region *region, const FieldQuery *query, void *values);

enum { NOT_KNOWN = -1 };

// Gives `number` to each sample that is NOT_KNOWN, unless an edge lies between it and `from`.
CPU_KERNEL(void, items_spread, const Edge *const *edges, size_t count, Vec from, double number,
           const Samples *samples, size_t first, size_t end, double *values);

// These two are exact samplers, and take any count.
CPU_KERNEL(void, radial_sample, Vec center, double radius, const Vec *points, size_t count,
           double *values);
CPU_KERNEL(void, noise_sample, const Field *field, const Vec *points, size_t count, double *values);

// The exact sampler's values, at located samples.
CPU_KERNEL(void, noise_fill, const Noise *noise, const Samples *samples, double *values);

// Adds to each height that of the octaves from `first` up to `end`.
CPU_KERNEL(void, noise_add_heights, const Noise *noise, const Samples *samples, int first, int end,
           float *heights);
CPU_KERNEL(void, noise_squeeze_heights, float *heights, size_t count);

enum { GRID_MOST_SIDE = 160, GRID_PADDING = SPAN };

// With 3 taps it is read by a quadratic B-spline, and with 4 by Lagrange's cubic. A place from n up
// to n + 1 reads the nodes from n on. GRID_PADDING more floats must follow the values.
typedef struct {
  const float *values;
  int cols, rows, taps;
} NodeGrid;

// `to_nodes` only scales and shifts. For the first it leads from pixels. For the second, which
// takes 3 taps, it leads from the page.
CPU_KERNEL(void, grid_read_pixels, const NodeGrid *grid, const Samples *samples, Matrix to_nodes,
           float *values);
CPU_KERNEL(void, grid_read_points, const NodeGrid *grid, const Samples *samples, Matrix to_nodes,
           float *values);

// Of any count above 0.
CPU_KERNEL(Interval, floats_extent, const float *values, size_t count);

// For evolve.c, in which a cell outside the area holds NaN, and reads as its neighbour's own value.
CPU_KERNEL(void, cells_laplacian, const double *cells, size_t stride, size_t count, double *out);

CPU_KERNEL(void, cells_operate, Operator operation, const Operands *operands, size_t count,
           double *out);

// `inside` is 0 or NaN for each cell, and `step` is 0 for one value. False if a cell that is inside
// gets no finite value.
CPU_KERNEL(bool, cells_store, const double *values, size_t step, const double *inside, size_t count,
           double *cells);
