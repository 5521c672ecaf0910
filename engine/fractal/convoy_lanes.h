// A convoy's steps, compiled once for each width of vector.
#pragma once

#include "base/lanes.h"
#include "fractal/convoy.h"

static inline Complexes load(const ConvoyColumn *column, int first) {
  return (Complexes){*(const Lanes *)&column->x[first], *(const Lanes *)&column->y[first]};
}

static inline void store(ConvoyColumn *column, int first, Complexes values) {
  *(Lanes *)&column->x[first] = values.x;
  *(Lanes *)&column->y[first] = values.y;
}

static inline Complexes gather(const Vec *const *places, int step) {
  Complexes all = {0};
  _Pragma("GCC unroll 8") for (int i = 0; i < LANES; i++) {
    all.x[i] = places[i][step].x;
    all.y[i] = places[i][step].y;
  }
  return all;
}

static inline Complexes add(Complexes a, Complexes b) {
  return (Complexes){a.x + b.x, a.y + b.y};
}

static inline Lanes rough_size(Complexes a) {
  return (Lanes)((LaneMask)a.x & INT64_MAX) + (Lanes)((LaneMask)a.y & INT64_MAX);
}

uint32_t LANES_NAME(convoy_run)(Convoy *convoy, int count) {
  const Complexes scale = {lanes_of(convoy->scale.x), lanes_of(convoy->scale.y)};
  uint32_t all_upset = 0;
  for (int first = 0; first < count; first += LANES) {
    Complexes d = load(&convoy->d, first), dc = load(&convoy->dc, first),
              slope = load(&convoy->slope, first), center = gather(convoy->reference + first, 0),
              z = add(center, d);
    LaneMask upset = {0};
    for (int step = 1; step <= CONVOY_STEPS; step++) {
      if (convoy->has_slope) slope = add(complexes_times(add(z, z), slope), scale);
      d = add(complexes_times(add(add(center, center), d), d), dc);
      center = gather(convoy->reference + first, step);
      z = add(center, d);
      upset |= (complexes_norm(z) > convoy->limit) | (rough_size(z) < rough_size(d));
    }
    store(&convoy->d, first, d);
    store(&convoy->slope, first, slope);
    all_upset |= lanes_bits(upset) << first;
  }
  return all_upset;
}
