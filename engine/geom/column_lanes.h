#pragma once

#include "base/lanes.h"
#include "geom/column_kernels.h"

static inline LaneMask are_present(Lanes values) {
  return values <= INFINITY;
}

// As sincos_degrees. Below 2^50 the whole turns are counted and taken off without rounding.
static inline Lanes sines_of(Lanes degrees) {
  Lanes size = lanes_abs(degrees);
  Lanes rest = lanes_pick(size > 360, size - 360 * lanes_floor(size / 360), size);
  if (lanes_any(size > 0x1p50))
    for (int k = 0; k < LANES; k++)
      if (size[k] > 0x1p50) rest[k] = fmod(size[k], 360);
  rest = lanes_pick(degrees < 0, -rest, rest);
  return (Lanes)LANES_SLEEF(sincospi, u05)(rest / 180).x + 0.0;
}

static inline Lanes powers_of(Lanes a, Lanes b) {
  LaneMask is_square = b == 2, is_root = b == 0.5;
  Lanes result = a * a;
  if (lanes_any(is_root)) result = lanes_pick(is_root, lanes_sqrt(a), result);
  LaneMask is_other = ~(is_square | is_root);
  return lanes_any(is_other) ? lanes_pick(is_other, (Lanes)LANES_SLEEF(pow, u10)(a, b), result)
                             : result;
}

static inline __attribute__((always_inline)) Lanes result_of(Operator operation, Lanes a, Lanes b) {
  switch (operation) {
  case OPERATOR_ADD: return a + b;
  case OPERATOR_SUBTRACT: return a - b;
  case OPERATOR_MULTIPLY: return a * b;
  case OPERATOR_DIVIDE: return a / b;
  case OPERATOR_FLOOR_DIVIDE: return lanes_floor(a / b);
  case OPERATOR_MODULO: return a - lanes_floor(a / b) * b;
  case OPERATOR_POWER: return powers_of(a, b);
  case OPERATOR_LESSER: return lanes_lesser(a, b);
  case OPERATOR_GREATER: return lanes_greater(a, b);
  case OPERATOR_DEFAULT: return lanes_pick(are_present(a), a, b);
  case OPERATOR_ABS: return lanes_abs(a);
  case OPERATOR_EASE: a = lanes_clamp(a, 0, 1); return a * a * (3 - 2 * a);
  case OPERATOR_SINE: return sines_of(a);
  case OPERATOR_HEADING: return (Lanes)LANES_SLEEF(atan2, u10)(b + 0.0, a + 0.0) / M_PI * 180;
  default: return (Lanes)LANES_SLEEF(log, u10)(a);
  }
}

static inline __attribute__((always_inline)) void apply(Operator operation, Operands operands,
                                                        size_t count, double *out) {
  // A constant is read from a vector's worth of copies, so that one loop serves every case.
  double lefts[LANES], rights[LANES];
  lanes_store(lefts, lanes_of(*operands.left));
  lanes_store(rights, lanes_of(*operands.right));
  const double *left = operands.left_step ? operands.left : lefts,
               *right = operands.right_step ? operands.right : rights;
  for (size_t i = 0; i < count; i += LANES) {
    Lanes a = lanes_load(left + i * operands.left_step),
          b = lanes_load(right + i * operands.right_step), result = result_of(operation, a, b);
    LaneMask is_kept = lanes_abs(result) < INFINITY;
    // Up to the modulo, a missing operand already makes the result NaN.
    if (operation > OPERATOR_MODULO && operation != OPERATOR_DEFAULT)
      is_kept &= are_present(a) & are_present(b);
    lanes_store(out + i, lanes_pick(is_kept, result, lanes_of(NAN)));
  }
}

size_t LANES_NAME(operate_on_vectors)(Operator operation, Operands operands, size_t count,
                                      double *out) {
  count -= count % LANES;
  if (!count) return 0;
  // With a constant operator, the compiler leaves the choice out of the loop.
  switch (operation) {
  case OPERATOR_ADD: apply(OPERATOR_ADD, operands, count, out); break;
  case OPERATOR_SUBTRACT: apply(OPERATOR_SUBTRACT, operands, count, out); break;
  case OPERATOR_MULTIPLY: apply(OPERATOR_MULTIPLY, operands, count, out); break;
  case OPERATOR_DIVIDE: apply(OPERATOR_DIVIDE, operands, count, out); break;
  default: apply(operation, operands, count, out);
  }
  return count;
}

ColumnSummary LANES_NAME(summarise)(const double *values, size_t count) {
  Lanes low = lanes_of(INFINITY), high = -low;
  LaneMask present = {0};
  size_t at = 0;
  for (; at + LANES <= count; at += LANES) {
    Lanes next = lanes_load(values + at);
    low = lanes_lesser(next, low);
    high = lanes_greater(next, high);
    present -= are_present(next);
  }
  ColumnSummary found = {true, INFINITY, -INFINITY, 0};
  for (int k = 0; k < LANES; k++) {
    found.low = lesser(low[k], found.low);
    found.high = greater(high[k], found.high);
    found.present += (size_t)present[k];
  }
  for (; at < count; at++) {
    found.low = lesser(values[at], found.low);
    found.high = greater(values[at], found.high);
    found.present += !isnan(values[at]);
  }
  // Which of 0 and -0 was found depends on the vectors' width.
  found.low += 0.0;
  found.high += 0.0;
  return found;
}
