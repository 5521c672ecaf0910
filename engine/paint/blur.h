#pragma once

#include "paint/paint.h"

// In deviations: the farthest that a blur spreads a paint, give or take two pixels.
#define BLUR_REACH 3.8

// A Gaussian blur. It asks its source for coarse pixels, each of which must be the mean over its
// area, as a layer's are.
Paint *paint_blurred(const Paint *paint, double deviation);

// One colour, times the paint's alpha.
Paint *paint_silhouette(const Paint *paint, Color color);
