// Rounding is monotonic, so a result that is worked out from the ends holds the computed values.
#include "field/interval.h"

static double least_size(Interval a) {
  return greater(0, greater(a.low, -a.high));
}

static Interval hull(Interval a, Interval b) {
  return (Interval){lesser(a.low, b.low), greater(a.high, b.high), false};
}

// Unlike the operators themselves, these keep infinities.
static double product(double a, double b) {
  return a == 0 || b == 0 ? 0 : a * b;
}

static double quotient(double a, double b) {
  return a / b;
}

static double heading(double x, double y) {
  return atan2_degrees(y, x);
}

// For a function that is monotonic in each operand.
static inline __attribute__((always_inline)) Interval at_corners(double (*function)(double, double),
                                                                 Interval a, Interval b) {
  Interval result = {INFINITY, -INFINITY, false};
  for (int corner = 0; corner < (b.low == b.high ? 2 : 4); corner++) {
    double value = function(corner & 1 ? a.high : a.low, corner & 2 ? b.high : b.low);
    if (isnan(value)) return INTERVAL_ANY;
    result = hull(result, interval_of(value));
  }
  return result;
}

static Interval divide(Interval a, Interval b) {
  return least_size(b) > 0 ? at_corners(quotient, a, b) : INTERVAL_ANY;
}

static Interval floor_divide(Interval a, Interval b) {
  Interval ratio = divide(a, b);
  return (Interval){floor(ratio.low), floor(ratio.high), ratio.may_miss};
}

static Interval modulo(Interval a, Interval b) {
  Interval turns = floor_divide(a, b), whole = at_corners(product, turns, b);
  if (turns.may_miss || !isfinite(interval_size(whole))) return INTERVAL_ANY;
  if (turns.low == turns.high) return (Interval){a.low - whole.high, a.high - whole.low, false};
  double rounding = 1e-15 * (interval_size(a) + interval_size(b));
  return (Interval){lesser(b.low, 0) - rounding, greater(b.high, 0) + rounding, false};
}

static bool is_whole(Interval a) {
  return a.low == a.high && a.low == floor(a.low);
}

// As the operator has it.
static double raised(double base, double exponent) {
  return exponent == 2 ? base * base : exponent == 0.5 ? sqrt(base) : pow(base, exponent);
}

static Interval power(Interval a, Interval b) {
  if (least_size(a) > 0 && (a.low > 0 || is_whole(b))) return at_corners(raised, a, b);
  if (b.low != b.high || b.low <= 0) return INTERVAL_ANY;
  if (is_whole(b)) return hull(at_corners(raised, a, b), interval_of(0));
  return a.high < 0 ? INTERVAL_NONE : (Interval){0, raised(a.high, b.low), a.low < 0};
}

static Interval sine(Interval a) {
  if (!(a.high - a.low < 360)) return (Interval){-1, 1, false};
  Interval ends = hull(interval_of(vec_heading(a.low).y), interval_of(vec_heading(a.high).y));
  if (floor((a.high - 90) / 360) * 360 + 90 >= a.low) ends.high = 1;
  if (floor((a.high + 90) / 360) * 360 - 90 >= a.low) ends.low = -1;
  return ends;
}

// A heading jumps along the negative x axis.
static bool heading_jumps(Interval x, Interval y) {
  return x.low <= 0 && least_size(y) == 0;
}

static Interval operate(Operator operation, Interval a, Interval b) {
  switch (operation) {
  case OPERATOR_ADD: return (Interval){a.low + b.low, a.high + b.high, false};
  case OPERATOR_SUBTRACT: return (Interval){a.low - b.high, a.high - b.low, false};
  case OPERATOR_MULTIPLY: return at_corners(product, a, b);
  case OPERATOR_DIVIDE: return divide(a, b);
  case OPERATOR_FLOOR_DIVIDE: return floor_divide(a, b);
  case OPERATOR_MODULO: return modulo(a, b);
  case OPERATOR_POWER: return power(a, b);
  case OPERATOR_LESSER: return at_corners(lesser, a, b);
  case OPERATOR_GREATER: return at_corners(greater, a, b);
  case OPERATOR_ABS: return (Interval){least_size(a), interval_size(a), false};
  case OPERATOR_EASE: return (Interval){smoothstep(a.low), smoothstep(a.high), false};
  case OPERATOR_SINE: return sine(a);
  case OPERATOR_HEADING:
    return heading_jumps(a, b) ? (Interval){-180, 180, false} : at_corners(heading, a, b);
  default:
    return a.high > 0 ? (Interval){log(greater(a.low, 0)), log(a.high), false} : INTERVAL_NONE;
  }
}

Interval interval_operate(Operator operation, Interval a, Interval b) {
  if (operation == OPERATOR_DEFAULT)
    return a.may_miss ? (Interval){lesser(a.low, b.low), greater(a.high, b.high), b.may_miss} : a;
  if (interval_is_none(a) || interval_is_none(b)) return INTERVAL_NONE;
  if (interval_is_constant(a) && interval_is_constant(b)) {
    operator_apply(operation, &a.low, &b.low, 0, 1);
    return interval_of(a.low);
  }
  Interval result = operate(operation, a, b);
  if (isnan(result.low) || isnan(result.high)) return INTERVAL_ANY;
  if (result.low == INFINITY || result.high == -INFINITY) return INTERVAL_NONE;
  result.may_miss |= a.may_miss || b.may_miss || !isfinite(interval_size(result));
  return result;
}

static Vec power_sensitivity(Interval a, Interval b) {
  if (b.low == b.high && (a.low >= 0 || is_whole(b))) {
    double base = b.low > 1 ? interval_size(a) : least_size(a);
    double slope = b.low == 2 ? base : b.low == 0.5 ? 1 / sqrt(base) : raised(base, b.low - 1);
    return (Vec){b.low == 0 ? 0 : fabs(b.low) * slope, INFINITY};
  }
  if (a.low <= 0) return (Vec){INFINITY, INFINITY};
  double most = power(a, b).high;
  return (Vec){interval_size(b) * most / a.low, greater(-log(a.low), log(a.high)) * most};
}

Vec interval_sensitivity(Operator operation, Interval a, Interval b) {
  const Vec step = {INFINITY, INFINITY};
  switch (operation) {
  case OPERATOR_ADD:
  case OPERATOR_SUBTRACT: return (Vec){1, 1};
  case OPERATOR_MULTIPLY: return (Vec){interval_size(b), interval_size(a)};
  case OPERATOR_DIVIDE:
    return least_size(b) > 0
               ? (Vec){1 / least_size(b), interval_size(a) / least_size(b) / least_size(b)}
               : step;
  case OPERATOR_FLOOR_DIVIDE: return step;
  case OPERATOR_MODULO: {
    Interval turns = floor_divide(a, b);
    return turns.low == turns.high ? (Vec){1, fabs(turns.low)} : step;
  }
  case OPERATOR_POWER: return power_sensitivity(a, b);
  case OPERATOR_LESSER: return (Vec){a.low <= b.high, b.low <= a.high};
  case OPERATOR_GREATER: return (Vec){a.high >= b.low, b.high >= a.low};
  case OPERATOR_DEFAULT: return (Vec){1, a.may_miss};
  case OPERATOR_ABS: return (Vec){1, 0};
  case OPERATOR_EASE: return (Vec){1.5, 0};
  case OPERATOR_SINE: return (Vec){M_PI / 180, 0};
  case OPERATOR_HEADING: {
    double rate = 180 / M_PI / vec_length((Vec){least_size(a), least_size(b)});
    return heading_jumps(a, b) ? step : (Vec){rate, rate};
  }
  default: return (Vec){a.low > 0 ? 1 / a.low : INFINITY, 0};
  }
}
