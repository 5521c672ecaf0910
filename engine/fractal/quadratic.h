// The Mandelbrot set and its Julia sets, z -> z^2 + c, as fields.
#pragma once

#include "geom/field.h"

typedef enum { MEASURE_SMOOTH, MEASURE_COUNT } Measure;

// In the order of Measure, ending in NULL.
extern const char *const MEASURE_NAMES[];

typedef struct {
  Box frame;
  Vec center;
  double span, angle;
  uint32_t iterations;
  double bailout;
  Measure measure;
  bool is_julia;
  Vec c;
} QuadraticSpec;

typedef struct {
  Field field;
  QuadraticSpec spec;
  Vec origin;      // The frame's centre.
  Matrix to_plane; // From there to the complex plane.
} Quadratic;

Field *quadratic_field(const QuadraticSpec *spec);

FieldSampler quadratic_sample_baseline, quadratic_sample_avx2, quadratic_sample_avx512;
