// One step of differential growth (growth.h).
#pragma once

#include "field/growth.h"

// Lengths as shares of the spacing.
#define GROWTH_EDGE 0.42
#define GROWTH_LONGEST_EDGE 0.62

// Returns the lines moved, and with new points where they have room. They have no curves.
Shapes *growth_step(const GrowthSpec *spec, const Shapes *lines, long number);
