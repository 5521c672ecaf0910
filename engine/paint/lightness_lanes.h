#pragma once

#include "base/lanes.h"
#include "paint/lightness.h"

static inline Lanes decoded(Lanes channel) {
  Lanes size = lanes_abs(channel), light = size / 12.92;
  if (lanes_any(size > 0.04045))
    light = lanes_pick(size > 0.04045,
                       (Lanes)LANES_SLEEF(pow, u10)((size + 0.055) / 1.055, lanes_of(2.4)), light);
  return lanes_pick(channel < 0, -light, light);
}

// The lanes beyond `left` values repeat the first.
static inline Lanes load_some(const double *from, size_t left) {
  if (left >= LANES) return lanes_load(from);
  Lanes some = lanes_of(*from);
  for (size_t k = 1; k < left; k++) some[k] = from[k];
  return some;
}

static inline void store_some(double *to, size_t left, Lanes values) {
  if (left >= LANES) lanes_store(to, values);
  for (size_t k = 0; left < LANES && k < left; k++) to[k] = values[k];
}

// In two loops, so that the processor can overlap each long call with the next.
void LANES_NAME(lightnesses)(const double *red, const double *green, const double *blue,
                             size_t count, double *out) {
  for (size_t i = 0; i < count; i += LANES) {
    Lanes r = load_some(red + i, count - i), g = load_some(green + i, count - i),
          b = load_some(blue + i, count - i), light = decoded(r);
    bool is_grey = !lanes_any((r != g) | (r != b));
    store_some(out + i, count - i,
               0.2126 * light + 0.7152 * (is_grey ? light : decoded(g)) +
                   0.0722 * (is_grey ? light : decoded(b)));
  }
  for (size_t i = 0; i < count; i += LANES) {
    Lanes root = (Lanes)LANES_SLEEF(cbrt, u10)(load_some(out + i, count - i));
    store_some(out + i, count - i, lanes_lesser(lanes_of(1), root));
  }
}
