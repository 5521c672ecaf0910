// Union, intersection and subtraction. Areas go through GEOS, and lines are cut by areas.
#pragma once

#include "geom/shapes.h"

typedef enum { BOOLEAN_UNION, BOOLEAN_INTERSECT, BOOLEAN_SUBTRACT } Boolean;

// In the order of Boolean, ending in NULL.
extern const char *const BOOLEAN_NAMES[];

// Each item combined with all of `other`. An item that its outline does not come near keeps its
// curves.
Shapes *shapes_combined(const Shapes *shapes, const Shapes *other, Boolean operation);
