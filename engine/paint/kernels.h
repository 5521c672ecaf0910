// The inner loops of paints, compiled once for each width of vector. Counts are multiples of SPAN.
#pragma once

#include "base/cpu.h"
#include "paint/paint.h"
#include "paint/surroundings.h"

enum { RAMP_STEPS = 4096 };

typedef struct {
  Tone missing;
  double low, rate; // A value's position is (value - low) * rate.
  bool wrap;
} RampLookup;

// The table has RAMP_STEPS + 1 tones.
CPU_KERNEL(void, ramp_tones, const Tone *table, const RampLookup *lookup, const double *values,
           size_t count, Tone *tones);

// White above a value of 0.5 and black below, with an alpha of `strength` for each unit from there.
CPU_KERNEL(void, speck_tones, const double *values, double strength, size_t count, Tone *tones);

// These take a row of a tile. The first sets a bit for each tone that differs by more than `limit`
// from one of its four neighbours, which must exist.
CPU_KERNEL(uint64_t, tones_find_edges, const Tone *row, uint16_t limit);

// Adds a threshold below 256 to each channel, and drops the low bits.
CPU_KERNEL(void, tones_round, const Tone *row, const Tone *thresholds, uint32_t *pixels);

// In Oklab, weighed by alpha. A share outside 0..1 is clamped, and a missing one counts as 0.
CPU_KERNEL(void, tones_mix, const Tone *from, const Tone *to, const double *shares, size_t count,
           Tone *tones);

// A surface, with one of each for every sample. Where its height is missing there is a hole.
typedef struct {
  const Tone *colors;
  const double *heights, *slopes_x, *slopes_y;
  const double *gloss, *metal;     // Both are NULL if it is matt.
  const FilterValue *surroundings; // As surroundings.h has them, or NULL with no shadows.
} ReliefSurface;

CPU_KERNEL(void, relief_tones, const ReliefSurface *surface, const Light *light, size_t count,
           Tone *tones);
