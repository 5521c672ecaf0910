// Whether lines cross.
#pragma once

#include "geom/region.h"

// Finds a point at which two of the edges cross. With `or_touch`, it is also enough that one ends
// on another, unless the two follow each other or are the first and the last.
bool edges_cross(const Region *lines, bool or_touch, Vec *at);
