// The Delaunay triangulation.
#pragma once

#include "geom/vec.h"

// Three indices for each triangle, clockwise. Points that lie within a billionth of their extent of
// each other count as the first of them, and points that all lie on one line give none.
Indices delaunay_triangles(const Vec *points, size_t count);
