// Curves through the points of lines that stand for curves.
#pragma once

#include "geom/shapes.h"

// `lines` are open and have no curves. Where one turns by more than `corner` degrees, it keeps a
// corner.
Shapes *lines_splined(const Shapes *lines, double corner);
