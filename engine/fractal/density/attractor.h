// The orbits of a map of the plane, such as Clifford's or de Jong's.
#pragma once

#include "fractal/density/point_source.h"
#include "fractal/formula/program.h"

// Orbits begin near `start`, and `step` takes z to the next.
PointSource *attractor_new(const Program *step, Vec start, uint64_t seed);
