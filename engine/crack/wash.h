// A soft wash of colour that reaches from one side of each crack toward the next.
#pragma once

#include "crack/strands.h"
#include "paint/paint.h"

typedef struct {
  const Shapes *blockers; // All the lines that it stops at, the cracks' own among them.
  const Column *colors;   // Each an Rgba. Every crack picks one.
  double width, opacity;
  uint64_t seed;
} WashSpec;

Paint *strands_wash(const Strands *strands, const WashSpec *spec);
