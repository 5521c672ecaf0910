// Joins open lines that share an end into longer ones.
#pragma once

#include "geom/shapes.h"

typedef enum {
  JOIN_STRAIGHT, // Only where one carries straight on from the other.
  JOIN_GENTLE,   // Also where it turns by up to 30 degrees.
  JOIN_ANY,      // Wherever two are left, the straightest pairs first.
} JoinRule;

// Each contour of `lines` is one line. Each item of the result is one chain, without the points
// that lie on a straight run. With `groups`, which has a number for each contour, only lines of one
// group join. `firsts`, if given, gets the first contour of each chain.
Shapes *lines_join(const Shapes *lines, JoinRule rule, const uint32_t *groups, Indices *firsts);
