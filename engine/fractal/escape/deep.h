// The Mandelbrot set beyond the reach of doubles.
#pragma once

#include "base/error.h"
#include "fractal/escape/escape.h"

// The base-10 logarithm of a decimal number's size, or NaN when the text is not one.
double deep_magnitude(const char *decimal);

// The centre and the span are decimal numbers of any length, and replace those of `spec`.
Field *deep_field(const EscapeSpec *spec, const char *re, const char *im, const char *span);
