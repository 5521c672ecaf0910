// A batch's steps, compiled once for each width of vector.
#pragma once

#include "fractal/escape/orbit_batch.h"
#include "fractal/formula/block_lanes.h"

static inline Complexes gather(const Vec *const *places, int step) {
  Complexes all = {0};
  _Pragma("GCC unroll 8") for (int i = 0; i < LANES; i++) {
    all.x[i] = places[i][step].x;
    all.y[i] = places[i][step].y;
  }
  return all;
}

static inline Lanes rough_size(Complexes a) {
  return (Lanes)((LaneMask)a.x & INT64_MAX) + (Lanes)((LaneMask)a.y & INT64_MAX);
}

uint32_t LANES_NAME(orbit_batch_run)(OrbitBatch *batch, int count) {
  const Complexes scale = {lanes_of(batch->scale.x), lanes_of(batch->scale.y)};
  uint32_t all_upset = 0;
  for (int first = 0; first < count; first += LANES) {
    Complexes d = block_load(&batch->d, first), dc = block_load(&batch->dc, first),
              slope = block_load(&batch->slope, first),
              center = gather(batch->reference + first, 0), z = complexes_add(center, d);
    LaneMask upset = {0};
    for (int step = 1; step <= ORBIT_BATCH_STEPS; step++) {
      if (batch->has_slope)
        slope = complexes_add(complexes_times(complexes_add(z, z), slope), scale);
      d = complexes_add(complexes_times(complexes_add(complexes_add(center, center), d), d), dc);
      center = gather(batch->reference + first, step);
      z = complexes_add(center, d);
      upset |= (complexes_norm(z) > batch->limit) | (rough_size(z) < rough_size(d));
    }
    block_store(&batch->d, first, d);
    block_store(&batch->slope, first, slope);
    all_upset |= lanes_bits(upset) << first;
  }
  return all_upset;
}
