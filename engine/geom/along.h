// Places along lines.
#pragma once

#include "geom/shapes.h"

// The point at a share of all the items' length, and the heading there. NaN when they are empty.
Vec shapes_along(const Shapes *shapes, double share, double *heading);
