// Escape-time and Newton fractals from a typed formula.
#pragma once

#include "fractal/escape/escape.h"
#include "fractal/formula/program.h"

enum { MOST_ROOTS = 200 };

typedef struct {
  Escape escape;
  Program step, start; // The second gives the first z from c, unless a pixel is z itself.
  bool is_newton;
  double degree;
  Vec roots[MOST_ROOTS]; // By angle.
  int root_count;
} Typed;

// `term` is the next z, or for Newton's method the function whose roots are sought.
Typed *typed_escape(const EscapeSpec *spec, Formula *formula, int term, int start, Error *error);
Typed *typed_newton(const EscapeSpec *spec, Formula *formula, int term, Error *error);

// How near two points must be to count as one root.
static inline bool typed_is_same_root(Vec a, Vec b) {
  return vec_distance(a, b) <= 1e-4 * greater(1, vec_length(a));
}

// The square of a step of Newton's method that is short enough to have arrived.
#define NEWTON_ARRIVED 1e-14

FieldSampler typed_sample_baseline, typed_sample_avx2, typed_sample_avx512;
