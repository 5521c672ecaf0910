#pragma once

#include "field/field.h"

// A Gaussian blur: the weighted mean of the values that are there. It has none where they are all
// far away.
Field *field_blurred(const Field *field, double deviation);

// The field sampled once at each node of a grid, with a smooth spline between them.
Field *field_resampled(const Field *field, double step);
