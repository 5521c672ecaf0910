// The iteration, compiled once for each width of vector.
//
// An orbit that has escaped never comes back, so escape is checked only after each stride of steps.
// Every lane keeps its last point from before it escaped, and a short second pass from there finds
// the exact step. Several vectors go together, to hide the latency of each multiplication.
#pragma once

#include "base/lanes.h"
#include "fractal/escape/quadratic.h"

enum { VECTORS = 4, ORBIT_GROUP = VECTORS * LANES, STRIDE = 8 };

#define EACH_VECTOR _Pragma("GCC unroll 4") for (int v = 0; v < VECTORS; v++)

typedef struct {
  Complexes z[VECTORS], c[VECTORS];
  Lanes steps[VECTORS];
  LaneMask trapped[VECTORS]; // Known never to escape.
} Orbits;

// The main cardioid and the disc to its left.
static inline LaneMask in_main_bulbs(Complexes c) {
  Lanes x = c.x - 0.25;
  Lanes q = complexes_norm((Complexes){x, c.y});
  return (q * (q + x) < 0.25 * c.y * c.y) | (complexes_norm((Complexes){c.x + 1, c.y}) < 0.0625);
}

static inline void begin(const Escape *self, const Vec *points, size_t count, Orbits *orbits) {
  for (size_t i = 0; i < ORBIT_GROUP; i++) {
    Vec at = escape_place(self, points[i < count ? i : count - 1]);
    orbits->c[i / LANES].x[i % LANES] = at.x;
    orbits->c[i / LANES].y[i % LANES] = at.y;
  }
  EACH_VECTOR {
    orbits->steps[v] = lanes_of(0);
    orbits->trapped[v] = (LaneMask){0};
    if (self->spec.is_julia) {
      orbits->z[v] = orbits->c[v];
      orbits->c[v] = (Complexes){lanes_of(self->spec.c.x), lanes_of(self->spec.c.y)};
    } else {
      orbits->z[v] = (Complexes){lanes_of(0), lanes_of(0)};
      if (self->spec.bailout >= 2) orbits->trapped[v] = in_main_bulbs(orbits->c[v]);
    }
  }
}

// Advances by whole strides while any lane has not escaped. An orbit that returns exactly to a
// point that it has passed is periodic: Brent's method finds that with one landmark.
static inline void run(Orbits *orbits, uint32_t strides, double limit) {
  Complexes z[VECTORS], landmark[VECTORS];
  EACH_VECTOR z[v] = landmark[v] = orbits->z[v];
  for (uint32_t done = 1; done <= strides; done++) {
    _Pragma("GCC unroll 8") for (int i = 0; i < STRIDE; i++) EACH_VECTOR z[v] =
        complexes_square_add(z[v], orbits->c[v]);
    LaneMask busy = {0};
    EACH_VECTOR {
      LaneMask inside = complexes_norm(z[v]) <= limit;
      orbits->z[v] = complexes_pick(inside, z[v], orbits->z[v]);
      orbits->steps[v] += (Lanes)(inside & (LaneMask)lanes_of(STRIDE));
      busy |= inside & ~orbits->trapped[v];
    }
    if (!lanes_any(busy)) return;
    if (done % 4) continue;
    EACH_VECTOR orbits->trapped[v] |=
        (z[v].x == landmark[v].x) & (z[v].y == landmark[v].y) & (complexes_norm(z[v]) <= limit);
    if (!(done & (done - 1))) EACH_VECTOR landmark[v] = z[v];
  }
}

// Single steps, until every lane has escaped or used up its iterations.
static inline void finish(Orbits *orbits, double iterations, double limit) {
  for (LaneMask busy = ~(LaneMask){0}; lanes_any(busy);) {
    busy = (LaneMask){0};
    EACH_VECTOR {
      LaneMask going = (complexes_norm(orbits->z[v]) <= limit) & (orbits->steps[v] < iterations) &
                       ~orbits->trapped[v];
      orbits->z[v] =
          complexes_pick(going, complexes_square_add(orbits->z[v], orbits->c[v]), orbits->z[v]);
      orbits->steps[v] += (Lanes)(going & (LaneMask)lanes_of(1));
      busy |= going;
    }
  }
}

void LANES_NAME(quadratic_sample)(const Field *field, const Vec *points, size_t count,
                                  double *values) {
  const Escape *self = (const Escape *)field;
  const EscapeSpec *spec = &self->spec;
  double limit = spec->bailout * spec->bailout;
  double per_log = 1 / log2(limit);
  bool escape_is_final = spec->bailout >= 2 && spec->bailout >= vec_length(spec->c);
  for (size_t at = 0; at < count; at += ORBIT_GROUP) {
    Orbits orbits;
    begin(self, points + at, count - at, &orbits);
    if (escape_is_final) run(&orbits, spec->iterations / STRIDE, limit);
    finish(&orbits, spec->iterations, limit);
    Lanes results[VECTORS];
    EACH_VECTOR {
      Lanes size = complexes_norm(orbits.z[v]);
      Lanes value = orbits.steps[v];
      if (spec->measure == MEASURE_SMOOTH) value += 1 - lanes_log2(lanes_log2(size) * per_log);
      results[v] = lanes_pick((size > limit) & (size < INFINITY), value, lanes_of(NAN));
    }
    memcpy(values + at, results,
           (count - at < ORBIT_GROUP ? count - at : ORBIT_GROUP) * sizeof(double));
  }
}
