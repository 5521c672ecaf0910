// The Mandelbrot set and its Julia sets, z -> z^2 + c, measured by smooth or whole counts.
#pragma once

#include "fractal/escape/escape.h"

Field *quadratic_field(const EscapeSpec *spec);

FieldSampler quadratic_sample_baseline, quadratic_sample_avx2, quadratic_sample_avx512;
