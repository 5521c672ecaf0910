// Interval arithmetic: what a field can be over a box, and how errors pass through an operator.
#pragma once

#include "geom/column.h"

typedef struct {
  double low, high; // `low` is the greater when it has no values at all.
  bool may_miss;
} Interval;

#define INTERVAL_ANY ((Interval){-INFINITY, INFINITY, true})
#define INTERVAL_NONE ((Interval){INFINITY, -INFINITY, true})

static inline bool interval_is_none(Interval a) {
  return a.low > a.high;
}

static inline bool interval_is_constant(Interval a) {
  return a.low == a.high && !a.may_miss;
}

// The greatest size of a value.
static inline double interval_size(Interval a) {
  return greater(0, greater(-a.low, a.high));
}

static inline Interval interval_of(double value) {
  return isnan(value) ? INTERVAL_NONE : (Interval){value, value, false};
}

Interval interval_operate(Operator operation, Interval a, Interval b);

// The most that the result changes for each unit of `a`, and of `b`, while both stay within their
// intervals. It is infinite across a step, and 0 for an operand that makes no difference.
Vec interval_sensitivity(Operator operation, Interval a, Interval b);
