// Smooth noise.
#pragma once

#include "field/field.h"

enum { NOISE_MAX_OCTAVES = 12 };

typedef struct {
  uint64_t seed;
  double scale; // About the distance from one hill to the next.
  int octaves;
  double warp;       // How far other noise pushes each point, as a share of `scale`.
  double roughness;  // Each octave's strength as a share of the last one's.
  bool fades;        // In a picture, the octaves that are finer than a pixel are left out.
  bool flows;        // It has a time.
  double time, loop; // A loop of 0 never repeats.
} NoiseSpec;

// From 0 to 1, about 0.5 on average.
Field *field_noise(NoiseSpec spec);

typedef struct {
  Vec shift;
  uint32_t seed;
  float strength;
} Octave;

// Their sum, times `gain`, is a height.
typedef struct {
  Octave at[NOISE_MAX_OCTAVES];
  int count;
  double gain;
} Octaves;

typedef struct {
  Field field;
  double frequency, warp;
  Octaves octaves, pushes[2];
  Octaves others[2]; // Noise that flows is the sum of three, whose gains change with time.
  int other_count;
} Noise;

// A height h becomes 0.5 + 0.5 h / sqrt(this + h²), which keeps tall peaks within 0..1 and leaves
// no flat tops.
#define NOISE_SQUEEZE 0.8

// From a place to the lattice of triangles and back, and what a column and a row add to a hash.
#define NOISE_SKEW 0.36602540378443865
#define NOISE_UNSKEW 0.21132487F
#define NOISE_PER_COL 0x9e3779b1U
#define NOISE_PER_ROW 0x85ebca77U
