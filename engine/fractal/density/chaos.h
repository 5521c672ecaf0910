// The chaos game of Draves and Reckase's fractal flames. A plain IFS is a flame with linear maps.
#pragma once

#include "fractal/density/point_source.h"

enum { MOST_TRANSFORMS = 100, MOST_VARIATIONS = 16, MOST_PARAMETERS = 8 };

typedef struct {
  int kind; // An index of VARIATIONS.
  float weight, parameters[MOST_PARAMETERS];
} Variation;

typedef struct {
  Matrix affine, post;
  double weight, color, color_speed, opacity;
  double chaos[MOST_TRANSFORMS]; // Factors of each transform's weight, when it would follow this.
  Variation variations[MOST_VARIATIONS];
  int variation_count;
} Transform;

typedef struct {
  const Transform *transforms;
  size_t count;
  const Transform *final; // May be NULL.
  Rgba palette[256];
  int settling; // Steps that a point takes to reach the attractor.
  uint64_t seed;
} ChaosSpec;

// Some transform has a weight.
PointSource *chaos_new(const ChaosSpec *spec);

typedef struct {
  const char *name;
  const char *parameters[MOST_PARAMETERS];
  float defaults[MOST_PARAMETERS];
} VariationKind;

// Ends in one with no name.
extern const VariationKind VARIATIONS[];

// One of those from `disc2` on, at one point, with its weight applied. `lots` are six random
// numbers from 0 up to 1.
Vec vary_singly(const Variation *variation, Vec point, const float *lots);

// Points side by side. There is room after the last for a whole vector.
typedef struct {
  float *x, *y;
  size_t count;
} PointArrays;

// Moves points by a transform. `salt` stands for its random numbers.
typedef void TransformRunner(const Transform *transform, PointArrays from, PointArrays to,
                             uint32_t salt);
TransformRunner transform_run_baseline, transform_run_avx2, transform_run_avx512;
