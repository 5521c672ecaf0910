// Keeps lines from crossing when their corners are cut by smoothing.
#pragma once

#include "geom/shapes.h"

// The same lines, which have no curves and do not cross. Smoothing draws each corner within a
// triangle that reaches the middles of its edges. Where another point lies in that triangle, the
// corner gets a near neighbour on each edge, so that its curve stays clear.
Shapes *lines_with_clear_corners(const Shapes *lines);
