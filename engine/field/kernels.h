// The inner loops of fields, compiled once for each width of vector. Counts are multiples of SPAN.
#pragma once

#include "base/cpu.h"
#include "field/noise.h"
#include "geom/region.h"

// A value for each sample, or with a `step` of 0 a span of equal values that stands for them all.
typedef struct {
  const double *at;
  size_t step;
} Operand;

// With `is_quick`, the last few bits may differ from operator_apply's. `out` may be an operand.
CPU_KERNEL(void, operate, Operator operation, Operand a, Operand b, bool is_quick, size_t count,
           double *out);
// Replaces the values with the same bits as operator_apply gives, for a power or a sine.
CPU_KERNEL(void, operate_exactly, Operator operation, double *values, double b, size_t count);
// Replaces any count of values with the same bits as `log` gives.
CPU_KERNEL(void, logs, double *values, size_t count);
CPU_KERNEL(void, clamp_values, double *values, size_t count, Interval bounds);

// Writes the centres of the samples' spans.
CPU_KERNEL(void, samples_place, const Samples *samples, double *x, double *y);
CPU_KERNEL(Box, samples_box, const Samples *samples, size_t first, size_t end);

// The edges that matter within a box, and the winding number at one point of it.
typedef struct {
  const Edge *at;
  size_t count;
  Box box;
  Vec anchor;
  int winding;
} NearEdges;

CPU_KERNEL(void, distances, const NearEdges *near, const Samples *samples, size_t first, size_t end,
           double *values);

// These two are exact samplers, and take any count.
CPU_KERNEL(void, radial_sample, Vec center, double radius, const Vec *points, size_t count,
           double *values);
CPU_KERNEL(void, noise_sample, const Field *field, const Vec *points, size_t count, double *values);

// Adds to each height that of the octaves from `first` up to `end`.
CPU_KERNEL(void, noise_add_heights, const Noise *noise, const Samples *samples, int first, int end,
           double *heights);
CPU_KERNEL(void, noise_squeeze_heights, double *heights, size_t count);

// Values at every `step`th pixel of the picture, from the pixel (left, top) * step on.
typedef struct {
  int step, left, top, cols, rows;
  const double *values;
} Lattice;

// By cubics. The lattice reaches one point before the samples' spans, and two after.
CPU_KERNEL(void, lattice_interpolate, const Lattice *lattice, const Samples *samples,
           double *values);
