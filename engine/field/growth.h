// Differential growth: lines lengthen wherever they have room, and fold until they fill an area.
#pragma once

#include "base/error.h"
#include "field/field.h"
#include "geom/region.h"

enum { GROWTH_MOST_POINTS = 500000 };

typedef struct {
  const Shapes *from, *within;
  PerPlace spacing;
  long steps; // Negative for as many as it takes.
  uint64_t seed;
} GrowthSpec;

typedef struct Growth Growth;
extern const ObjectType GROWTH_TYPE;

Growth *growth_run(const GrowthSpec *spec, Error *error);
long growth_steps(const Growth *growth);

// The lines after so many of its steps, in the items of `from`. Smoothing will not make them cross.
Shapes *growth_lines(const Growth *growth, long step);

// Something to grow from: a ring of at most that radius, deep inside each piece of the area.
Shapes *growth_rings(const Shapes *within, double radius);
