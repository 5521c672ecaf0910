// Smooth noise.
#pragma once

#include "field/field.h"

enum { NOISE_MAX_OCTAVES = 12 };

typedef struct {
  Field field;
  uint64_t seed;
  double scale; // About the distance from one hill to the next.
  int octaves;
  double warp;      // How far other noise pushes each point, as a share of `scale`.
  double roughness; // Each octave's strength as a share of the last one's.
} Noise;

// From 0 to 1, about 0.5 on average. `settings.field` is ignored.
Field *field_noise(Noise settings);

FieldSampler noise_sample_baseline, noise_sample_avx2, noise_sample_avx512;
