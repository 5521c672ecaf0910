// Deep-zoom orbits that take a few plain steps side by side, each from its own place on the
// reference. One orbit alone spends most of its time waiting for each multiplication.
#pragma once

#include "fractal/formula/block.h"

enum { CONVOY_ORBITS = 16, CONVOY_STEPS = 8 };

typedef struct {
  Block d, dc, slope;
  const Vec *reference[CONVOY_ORBITS]; // Each has CONVOY_STEPS more after it, even when unused.
  Vec scale;
  double limit; // The square of the bailout.
  bool has_slope;
} Convoy;

// Advances the first `count` orbits, with the same bits as deep_orbit.h gives. Returns a bit for
// each that escaped or needed rebasing on the way: its new values are then worthless.
typedef uint32_t ConvoyRunner(Convoy *convoy, int count);
ConvoyRunner convoy_run_baseline, convoy_run_avx2, convoy_run_avx512;
