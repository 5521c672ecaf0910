// The operators on vectors.
#pragma once

#include "base/vector.h"
#include "field/kernels.h"

// The last term turns an infinity into NaN.
#define EACH_VALUE(...)                                                                            \
  for (size_t i = 0; i < count; i += WIDTH) {                                                      \
    Vector a = vector_load((const Scalar *)left.at + i) * K(left.scale) + K(left.offset);          \
    __attribute__((unused)) Vector b =                                                             \
        vector_load((const Scalar *)right.at + i) * K(right.scale) + K(right.offset);              \
    Vector result = __VA_ARGS__;                                                                   \
    vector_store((Scalar *)out + i, result + result * 0);                                          \
  }                                                                                                \
  return

// For a power of `quarters` / 4.
static inline Vector small_power(Vector base, int quarters) {
  int size = abs(quarters);
  Vector result = 1 + base * 0;
  if (size & 3) {
    Vector root = vector_sqrt(base);
    if (size & 2) result = root;
    if (size & 1) result *= vector_sqrt(root);
  }
  for (size >>= 2; size; size >>= 1, base *= base)
    if (size & 1) result *= base;
  return quarters < 0 ? 1 / result : result;
}

static inline Vector eased(Vector t) {
  Vector inside = vector_clamp(t, 0, 1);
  return inside * inside * (3 - 2 * inside) + t * 0;
}

#ifdef SINGLES
#define SLEEF(name, accuracy) REALS_SLEEF(name, accuracy)
#define HEADING_ANGLE SLEEF(atan2, u35)

// Floats take roots only where the true base is not negative, though rounding may make it so.
static inline Vector root_base(Vector base) {
  return vector_greater(vector_of(0), base);
}

// Taylor's series, on the quarter turn to either side of 0.
static inline Vector quick_sine(Vector degrees) {
  Vector halves = degrees * K(1.0 / 180), rounded = halves + 0x1.8p23F;
  Vector x = (halves - (rounded - 0x1.8p23F)) * K(M_PI), square = x * x;
  Vector sum = K(1.0 / 362880) - square * K(1.0 / 39916800);
  sum = K(-1.0 / 6) + square * (K(1.0 / 120) + square * (K(-1.0 / 5040) + square * sum));
  return (Vector)((RealBits)(x + x * square * sum) ^ (RealBits)rounded << 31);
}
#else
#define SLEEF(name, accuracy) LANES_SLEEF(name, accuracy)
#define HEADING_ANGLE SLEEF(atan2, u10)

static inline Vector root_base(Vector base) {
  return base;
}

static inline Vector quick_sine(Vector degrees) {
  return SLEEF(sin, u35)((degrees - 360 * vector_floor(degrees * (1.0 / 360))) * (M_PI / 180));
}
#endif

static void operate_power(Operand left, Operand right, bool is_quick, size_t count, void *out) {
  double power = right.scale == 0 ? right.offset : NAN;
  if (power == 2) {
    EACH_VALUE(a * a);
  }
  if (power == 0.5) {
    EACH_VALUE(vector_sqrt(root_base(a)));
  }
  if (is_quick && fabs(power) <= 64 && 4 * power == floor(4 * power)) {
    EACH_VALUE(small_power(power == floor(power) ? a : root_base(a), (int)(4 * power)));
  }
  if (is_quick && left.scale == 0 && left.offset > 0) {
    Scalar rate = K(log2(left.offset));
    EACH_VALUE(a * 0 + SLEEF(exp2, u35)(rate * b));
  }
  if (is_quick && power > floor(power)) {
    EACH_VALUE(SLEEF(exp2, u35)(vector_log2(root_base(a)) * b));
  }
  EACH_VALUE((Vector)SLEEF(pow, u10)(a, b) + a * 0 + b * 0);
}

void VECTOR_NAME(operate)(Operator operation, Operand left, Operand right, bool is_quick,
                          size_t count, void *out) {
  switch (operation) {
  case OPERATOR_ADD: EACH_VALUE(a + b);
  case OPERATOR_SUBTRACT: EACH_VALUE(a - b);
  case OPERATOR_MULTIPLY: EACH_VALUE(a * b);
  case OPERATOR_DIVIDE: EACH_VALUE(a / b);
  case OPERATOR_FLOOR_DIVIDE: EACH_VALUE(vector_floor(a / b));
  case OPERATOR_MODULO: EACH_VALUE(a - vector_floor(a / b) * b);
  case OPERATOR_POWER: operate_power(left, right, is_quick, count, out); return;
  case OPERATOR_LESSER: EACH_VALUE(vector_lesser(a, b) + a * 0);
  case OPERATOR_GREATER: EACH_VALUE(vector_greater(a, b) + a * 0);
  case OPERATOR_DEFAULT: EACH_VALUE(vector_pick(a * 0 == 0, a, b));
  case OPERATOR_ABS: EACH_VALUE(vector_abs(a));
  case OPERATOR_EASE: EACH_VALUE(eased(a));
  case OPERATOR_HEADING: EACH_VALUE((Vector)HEADING_ANGLE(b + 0, a + 0) / K(M_PI) * 180);
  default: break;
  }
  if (is_quick && operation == OPERATOR_LOG) {
    EACH_VALUE(SLEEF(log, u35)(a));
  }
  if (is_quick) {
    EACH_VALUE(quick_sine(a));
  }
  for (size_t i = 0; i < count; i++) {
    double value = ((const Scalar *)left.at)[i] * left.scale + left.offset;
    operator_apply(operation, &value, &(double){0}, 0, 1);
    ((Scalar *)out)[i] = K(value);
  }
}
