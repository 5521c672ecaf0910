// A deep zoom's reference orbit, worked out in full precision, and the leaps along it. See deep.c.
#pragma once

#include "fractal/escape/escape.h"
#include "fractal/escape/wide.h"

enum {
  SHORTEST_LEAP = 3, // As a power of two.
  LEAP_TIERS = 28,
};

typedef struct {
  Wide a, b;
  double reach; // The base-2 logarithm of the largest d that it holds for.
  Vec narrow_a, narrow_b;
  double narrow_reach; // That d itself.
} Leap;

typedef struct {
  Object object;
  ARRAY(Vec) narrow;
  ARRAY(Wide) wide;              // Only when the zoom needs it.
  ARRAY(Leap) tiers[LEAP_TIERS]; // Leap n of tier t starts at step 1 + n 2^(t + SHORTEST_LEAP).
} Reference;

// Its digits are NaN when the text is no number.
Wide wide_of_decimal(const char *text);

Reference *reference_new(const EscapeSpec *spec, const char *re, const char *im, long bits,
                         bool is_wide);

// `farthest` is the base-2 logarithm of the largest dc that they must hold for.
void reference_list_leaps(Reference *reference, double farthest);
