// The grain of paper.
#pragma once

#include "paint/paint.h"

// Light and dark specks about `size` across, at most `amount` opaque.
Paint *paint_grain(uint64_t seed, double size, double amount);
