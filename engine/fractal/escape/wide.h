// Complex numbers with a double's precision and a far wider range.
#pragma once

#include "geom/vec.h"

// `digits` times 2^power. The larger of its parts lies from 1 to 2, unless it is 0.
typedef struct {
  Vec digits;
  int64_t power;
} Wide;

#define WIDE_LEAST (-(INT64_C(1) << 40))

// 0 below a double's range, and its largest power above.
static inline double power_of_two(int64_t power) {
  uint64_t bits = (uint64_t)(power < -1022 ? 0 : power > 1023 ? 2046 : power + 1023) << 52;
  double value = 0;
  memcpy(&value, &bits, sizeof value);
  return value;
}

static inline Wide wide_make(Vec digits, int64_t power) {
  double larger = greater(fabs(digits.x), fabs(digits.y));
  uint64_t bits = 0;
  memcpy(&bits, &larger, sizeof bits);
  int64_t shift = (int64_t)(bits >> 52) - 1023;
  if (shift == -1023 || power < WIDE_LEAST) return (Wide){{0, 0}, WIDE_LEAST};
  return (Wide){vec_scale(digits, power_of_two(-shift)),
                power > -WIDE_LEAST ? -WIDE_LEAST : power + shift};
}

static inline Vec wide_narrow(Wide a) {
  return vec_scale(a.digits, power_of_two(a.power));
}

static inline Wide wide_times(Wide a, Wide b) {
  return wide_make(vec_turn(a.digits, b.digits), a.power + b.power);
}

static inline Wide wide_add(Wide a, Wide b) {
  if (a.power < b.power) SWAP(a, b);
  return wide_make(vec_step(a.digits, b.digits, power_of_two(b.power - a.power)), a.power);
}

// The base-2 logarithm of its size.
static inline double wide_log(Wide a) {
  return (double)a.power + log2(greater(1, vec_length(a.digits)));
}

static inline bool wide_is_smaller(Wide a, Wide b) {
  return vec_dot(a.digits, a.digits) * power_of_two(2 * (a.power - b.power)) <
         vec_dot(b.digits, b.digits);
}
