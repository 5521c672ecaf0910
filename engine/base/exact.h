// Maths that gives the same bits on every machine.
//
// exact.c defines sin, exp, pow and their kin in the executable, so the usual names are safe to
// call, from here and from Lua, cairo and GEOS. The Makefile stops compilers from folding them.
#pragma once

#include <math.h>
#include <stdbool.h>

#ifndef __GLIBC__
void sincos(double x, double *sine, double *cosine);
#endif

// Whether a library's maths is ours. `call` must make it work out atan2(y, 1).
bool exact_is_used_by(void (*call)(double y));

// Exact at every quarter turn, so that a square turned by 90 degrees is still a square.
void sincos_degrees(double degrees, double *sine, double *cosine);

// From -180 to 180.
double atan2_degrees(double y, double x);

// Unlike fmin and fmax, these compile to one instruction.
static inline double lesser(double a, double b) {
  return a < b ? a : b;
}
static inline double greater(double a, double b) {
  return a > b ? a : b;
}

// NaN gives `low`.
static inline double clamp(double value, double low, double high) {
  return lesser(greater(value, low), high);
}

static inline double lerp(double from, double to, double t) {
  return from + (to - from) * t;
}

static inline double smoothstep(double t) {
  t = clamp(t, 0, 1);
  return t * t * (3 - 2 * t);
}
