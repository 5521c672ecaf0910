// The Oklab lightness of a grey as bright as a colour, for many colours at once.
#pragma once

#include <stddef.h>

#include "base/cpu.h"

// From lists of sRGB channels, with the bits that color_decode and cbrt give.
CPU_KERNEL(void, lightnesses, const double *red, const double *green, const double *blue,
           size_t count, double *out);
