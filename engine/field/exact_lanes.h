// Vector versions of what scripts see, which give the scalar bits.
#pragma once

#include "base/lanes.h"
#include "field/kernels.h"

void LANES_NAME(logs)(double *values, size_t count) {
  size_t at = 0;
  for (; at + LANES <= count; at += LANES)
    lanes_store(values + at, LANES_SLEEF(log, u10)(lanes_load(values + at)));
  for (; at < count; at++) values[at] = log(values[at]);
}

void LANES_NAME(radial_sample)(Vec center, double radius, const Vec *points, size_t count,
                               double *values) {
  size_t at = 0;
  for (; at + LANES <= count; at += LANES) {
    Complexes off = {0};
    _Pragma("GCC unroll 8") for (int i = 0; i < LANES; i++) {
      off.x[i] = points[at + (size_t)i].x;
      off.y[i] = points[at + (size_t)i].y;
    }
    Lanes distance = lanes_sqrt(complexes_norm((Complexes){center.x - off.x, center.y - off.y}));
    lanes_store(values + at, lanes_lesser(distance / radius, lanes_of(1)));
  }
  for (; at < count; at++) values[at] = lesser(vec_distance(center, points[at]) / radius, 1);
}
