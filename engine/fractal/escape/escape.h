// What all escape-time fractals share: where the plane lies on the page, and what is measured.
#pragma once

#include "field/field.h"

typedef enum {
  MEASURE_SMOOTH,
  MEASURE_COUNT,
  MEASURE_DISTANCE,
  MEASURE_TRAP,
  MEASURE_STRIPE,
  MEASURE_ROOT
} Measure;

// In the order of Measure, ending in NULL.
extern const char *const MEASURE_NAMES[];

typedef struct {
  Box frame;
  Vec center;
  double span, angle;
  bool flips; // The imaginary axis points down.
  uint32_t iterations;
  double bailout;
  Measure measure;
  const Field *trap; // On the plane.
  bool traps_inside; // The trap has a value inside the set too.
  int stripes;
  bool is_julia;
  Vec c;
} EscapeSpec;

// Each kind of escape-time field begins with this.
typedef struct {
  Field field;
  EscapeSpec spec;
  Vec origin;      // The frame's centre.
  Matrix to_plane; // From there to the complex plane.
} Escape;

void *escape_new(size_t size, const char *kind, FieldSampler *sample, const EscapeSpec *spec);

static inline Vec escape_place(const Escape *escape, Vec point) {
  return matrix_apply(&escape->to_plane, vec_sub(point, escape->origin));
}

// What a trap or stripes have gathered along an orbit.
typedef struct {
  double total, last;
} Tally;

#define TALLY_EMPTY(spec) ((Tally){(spec)->measure == MEASURE_TRAP ? INFINITY : 0, 0})

// A trap or stripes must see every point of an orbit.
static inline bool tally_is_wanted(const EscapeSpec *spec) {
  return spec->measure == MEASURE_TRAP || spec->measure == MEASURE_STRIPE;
}

// Adds a point of the orbit. `trapped` is the trap's value there.
static inline void tally_add(Tally *tally, const EscapeSpec *spec, Vec z, double trapped) {
  if (spec->measure == MEASURE_TRAP) {
    tally->total = lesser(fabs(trapped), tally->total);
    return;
  }
  Vec turn = vec_unit(z), turned = turn;
  for (int i = 1; i < spec->stripes; i++) turned = vec_turn(turned, turn);
  tally->last = isnan(turned.y) ? 0.5 : 0.5 + 0.5 * turned.y;
  tally->total += tally->last;
}

// The value of an orbit that never escapes.
static inline double escape_inside(const EscapeSpec *spec, Tally tally) {
  return spec->traps_inside && isfinite(tally.total) ? tally.total : NAN;
}

// An orbit that has passed the bailout.
typedef struct {
  double steps;
  Vec z;
  double degree; // The power that it grows by, or 0 when it has none.
  double slope;  // How fast |z| changes across the page.
  Tally tally;
} Escaped;

double escape_measure(const EscapeSpec *spec, const Escaped *orbit);
