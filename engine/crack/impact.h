// Struck glass.
#pragma once

#include "crack/graph.h"

// A crack's `kind`.
enum { IMPACT_CROSSWISE, IMPACT_RADIAL };

typedef struct {
  double energy; // From 0 to 1.
  double size;   // The length that all others follow. Most of the damage lies within half of it.
  uint32_t rays, rings;
} ImpactSpec;

// One blow at each start, in turn.
CrackGraph *impact_grow(const CrackSpec *spec, const ImpactSpec *impact);
