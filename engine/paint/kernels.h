// The inner loops of paints, compiled once for each width of vector. Counts are as for Samples.
#pragma once

#include "base/cpu.h"
#include "paint/paint.h"
#include "paint/surroundings.h"

enum { RAMP_STEPS = 4096 };

typedef struct {
  Tone missing;
  double low, rate; // A value's position is (value - low) * rate.
  bool wrap;
  double turns; // Without `wrap`, taken off every position.
} RampLookup;

// The table has RAMP_STEPS + 1 tones.
CPU_VECTOR_KERNEL(void, ramp_tones, const Tone *table, const RampLookup *lookup, const void *values,
                  size_t count, Tone *tones);

// White above a value of 0.5 and black below, with an alpha of `strength` for each unit from there.
CPU_VECTOR_KERNEL(void, speck_tones, const void *values, double strength, size_t count,
                  Tone *tones);

// Sets a bit for each tone in a row of a tile that differs by more than `limit` from one of its
// four neighbours, which must exist.
CPU_KERNEL(uint64_t, tones_find_edges, const Tone *row, uint16_t limit);

// The means of a GROUP of pixels, from `each` subsamples of each.
CPU_KERNEL(void, tones_average, const Tone *tones, int each, Tone *means);
CPU_KERNEL(void, tones_of_planes, float *const planes[4], size_t count, Tone *tones);

// In Oklab, weighed by alpha. A share outside 0..1 is clamped, and a missing one counts as 0.
CPU_VECTOR_KERNEL(void, tones_mix, const Tone *from, const Tone *to, const void *shares,
                  size_t count, Tone *tones);

// From the heights of the samples next to each, which are pixels' centres or their subsamples.
CPU_VECTOR_KERNEL(void, slopes_find, const Samples *samples, const void *heights, void *slopes_x,
                  void *slopes_y);

// A surface, with one of each for every sample. Where its height is missing there is a hole.
typedef struct {
  const Tone *colors;
  const void *heights, *slopes_x, *slopes_y;
  const void *gloss, *metal;               // Both are NULL if it is matt.
  float *surroundings[4];                  // As surroundings.h has them, or NULL with no shadows.
  const float *lost_heights, *lost_slopes; // As roughness.h has them, or NULL.
} ReliefSurface;

CPU_VECTOR_KERNEL(void, relief_tones, const ReliefSurface *surface, const Light *light,
                  size_t count, Tone *tones);
