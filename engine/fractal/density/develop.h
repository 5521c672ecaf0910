// From a point source to a picture of tones, within the limit on memory.
#pragma once

#include "fractal/density/exposure.h"
#include "fractal/density/tone_map.h"

// A field's logarithmic scale: the densities where it bends, and where it ends.
typedef struct {
  double faint, dense;
} DensityScale;

static inline uint16_t density_alpha(DensityScale scale, double density) {
  return (uint16_t)(clamp(log1p(density / scale.faint) / log1p(scale.dense / scale.faint), 0, 1) *
                        TONE_FULL +
                    0.5);
}

// A grid over an area of the page, and how many points to count on it.
typedef struct {
  Box area;
  size_t cols, rows;
  size_t batches;
  Matrix to_grid;
  double per_point; // The density of a cell with one: its share of all, for each unit of the
                    // plane's area.
} DensityGrid;

DensityGrid density_grid(const ExposureSpec *spec, Box area, size_t cols, size_t rows,
                         double samples);

// How many cells of a picture have each level of alpha.
enum { CENSUS_LEVELS = 1024 };
typedef struct {
  _Atomic uint64_t cells[CENSUS_LEVELS + 1];
} Census;

// `scale` is NULL for a flame. `levels` is as smoothing.h has it.
ToneMap develop(const ExposureSpec *spec, const DensityScale *scale, const DensityGrid *grid,
                int levels, Census *census);
