// Where the walls of cracks in glass catch the light.
#pragma once

#include "crack/strands.h"

typedef struct {
  Points centers; // Facets are shorter and brighter near these.
  double size;    // As an impact's.
  double light;   // The heading toward it.
  uint64_t seed;
} GlintSpec;

// One sliver for each lit facet. `brightness` gets a number from 0 to 1 for each.
Shapes *strands_glints(const Strands *strands, const GlintSpec *spec, Numbers *brightness);
