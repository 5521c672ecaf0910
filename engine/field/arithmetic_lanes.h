// The operators on vectors.
#pragma once

#include "base/lanes.h"
#include "field/kernels.h"

// The last term turns an infinity into NaN.
#define EACH_VALUE(...)                                                                            \
  for (size_t i = 0; i < count; i += LANES) {                                                      \
    Lanes a = lanes_load(left.at + i * left.step);                                                 \
    __attribute__((unused)) Lanes b = lanes_load(right.at + i * right.step);                       \
    Lanes result = __VA_ARGS__;                                                                    \
    lanes_store(out + i, result + result * 0);                                                     \
  }                                                                                                \
  return

// For a power of `quarters` / 4.
static inline Lanes lanes_small_power(Lanes base, int quarters) {
  int size = abs(quarters);
  Lanes result = 1 + base * 0;
  if (size & 3) {
    Lanes root = lanes_sqrt(base);
    if (size & 2) result = root;
    if (size & 1) result *= lanes_sqrt(root);
  }
  for (size >>= 2; size; size >>= 1, base *= base)
    if (size & 1) result *= base;
  return quarters < 0 ? 1 / result : result;
}

static inline Lanes lanes_ease(Lanes t) {
  Lanes inside = lanes_clamp(t, 0, 1);
  return inside * inside * (3 - 2 * inside) + t * 0;
}

static inline Lanes lanes_sine(Lanes degrees) {
  return LANES_SLEEF(sin, u35)((degrees - 360 * lanes_floor(degrees * (1.0 / 360))) * (M_PI / 180));
}

static void operate_power(Operand left, Operand right, bool is_quick, size_t count, double *out) {
  double power = right.step ? NAN : *right.at;
  bool is_small = fabs(power) <= 16 && 4 * power == floor(4 * power);
  if (power == 2) {
    EACH_VALUE(a * a);
  }
  if (power == 0.5) {
    EACH_VALUE(lanes_sqrt(a));
  }
  if (is_quick && is_small) {
    EACH_VALUE(lanes_small_power(a, (int)(4 * power)));
  }
  if (is_quick && !left.step && *left.at > 0) {
    double rate = log2(*left.at);
    EACH_VALUE(a * 0 + LANES_SLEEF(exp2, u35)(rate * b));
  }
  if (is_quick && power > floor(power)) {
    EACH_VALUE(LANES_SLEEF(exp2, u35)(lanes_log2(a) * b));
  }
  EACH_VALUE((Lanes)LANES_SLEEF(pow, u10)(a, b) + a * 0 + b * 0);
}

void LANES_NAME(operate)(Operator operation, Operand left, Operand right, bool is_quick,
                         size_t count, double *out) {
  switch (operation) {
  case OPERATOR_ADD: EACH_VALUE(a + b);
  case OPERATOR_SUBTRACT: EACH_VALUE(a - b);
  case OPERATOR_MULTIPLY: EACH_VALUE(a * b);
  case OPERATOR_DIVIDE: EACH_VALUE(a / b);
  case OPERATOR_FLOOR_DIVIDE: EACH_VALUE(lanes_floor(a / b));
  case OPERATOR_MODULO: EACH_VALUE(a - lanes_floor(a / b) * b);
  case OPERATOR_POWER: operate_power(left, right, is_quick, count, out); return;
  case OPERATOR_LESSER: EACH_VALUE(lanes_lesser(a, b) + a * 0);
  case OPERATOR_GREATER: EACH_VALUE(lanes_greater(a, b) + a * 0);
  case OPERATOR_DEFAULT: EACH_VALUE(lanes_pick(a * 0 == 0, a, b));
  case OPERATOR_ABS: EACH_VALUE(lanes_abs(a));
  case OPERATOR_EASE: EACH_VALUE(lanes_ease(a));
  default: break;
  }
  if (is_quick && operation == OPERATOR_LOG) {
    EACH_VALUE(LANES_SLEEF(log, u35)(a));
  }
  if (is_quick && operation == OPERATOR_SINE) {
    EACH_VALUE(lanes_sine(a));
  }
  if (operation == OPERATOR_HEADING) {
    EACH_VALUE((Lanes)LANES_SLEEF(atan2, u10)(b + 0.0, a + 0.0) / M_PI * 180);
  }
  for (size_t i = 0; i < count; i++) {
    double value = left.at[i * left.step];
    operator_apply(operation, &value, &right.at[i * right.step], 0, 1);
    out[i] = value;
  }
}

static inline Lanes lanes_exact_sine(Lanes degrees) {
  for (int k = 0; k < LANES; k++)
    if (fabs(degrees[k]) > 360) degrees[k] = fmod(degrees[k], 360);
  return (Lanes)LANES_SLEEF(sincospi, u05)(degrees / 180).x + 0.0;
}

void LANES_NAME(operate_exactly)(Operator operation, double *values, double right, size_t count) {
  Lanes b = (Lanes){0} + right;
  for (size_t i = 0; i < count; i += LANES) {
    Lanes a = lanes_load(values + i);
    Lanes result =
        operation == OPERATOR_SINE ? lanes_exact_sine(a) : (Lanes)LANES_SLEEF(pow, u10)(a, b);
    lanes_store(values + i, lanes_pick((a <= INFINITY) & (result * 0 == 0), result, b * NAN));
  }
}

void LANES_NAME(clamp_values)(double *values, size_t count, Interval bounds) {
  for (size_t i = 0; i < count; i += LANES)
    lanes_store(values + i, lanes_clamp(lanes_load(values + i), bounds.low, bounds.high));
}

void LANES_NAME(logs)(double *values, size_t count) {
  size_t at = 0;
  for (; at + LANES <= count; at += LANES)
    lanes_store(values + at, LANES_SLEEF(log, u10)(lanes_load(values + at)));
  for (; at < count; at++) values[at] = log(values[at]);
}
