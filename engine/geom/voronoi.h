// The part of a box that is nearest to each of some points.
#pragma once

#include "geom/shapes.h"

// One item for each point, in their order. A point that repeats an earlier one gets an empty item.
Shapes *voronoi_cells(const Vec *sites, size_t count, Box box);
