// Deep-zoom orbits that take a few plain steps side by side, each from its own place on the
// reference. One orbit alone spends most of its time waiting for each multiplication.
#pragma once

#include "fractal/formula/block.h"

enum { ORBIT_BATCH_SIZE = 16, ORBIT_BATCH_STEPS = 8 };

typedef struct {
  Block d, dc, slope;
  const Vec
      *reference[ORBIT_BATCH_SIZE]; // Each has ORBIT_BATCH_STEPS more after it, even when unused.
  Vec scale;
  double limit; // The square of the bailout.
  bool has_slope;
} OrbitBatch;

// Advances the first `count` orbits, with the same bits as deep_orbit.h gives. Returns a bit for
// each that escaped or needed rebasing on the way: its new values are then worthless.
typedef uint32_t OrbitBatchRunner(OrbitBatch *batch, int count);
OrbitBatchRunner orbit_batch_run_baseline, orbit_batch_run_avx2, orbit_batch_run_avx512;
