// Runs a block of orbits side by side. When one ends, the next point takes its place.
#pragma once

#include "fractal/formula/block_lanes.h"
#include "fractal/escape/typed.h"

enum { PATROL_BITS = 5, PATROL = 1 << PATROL_BITS }; // Steps between looks for orbits that repeat.

typedef struct {
  size_t point;
  double moved; // The square of Newton's step before the last.
  Tally tally;
} Orbit;

typedef struct {
  Block landmarks;
  int64_t born[BLOCK_POINTS] __attribute__((aligned(64)));
  const Typed *self;
  Block *slots;
  Orbit orbits[BLOCK_POINTS];
  int count;
  int64_t now;
  const Vec *places, *firsts; // Of the points that are waiting.
  size_t next, end;
  double *values;
  double *norms; // Of each point's last z, or 0, when the smooth measure is left until the end.
} Swarm;

// Gives a lane the next point that needs any steps, or else the last lane's orbit.
static void refill(Swarm *swarm, int lane) {
  const Typed *self = swarm->self;
  const EscapeSpec *spec = &self->escape.spec;
  double scale = spec->is_julia ? spec->span / box_width(spec->frame) : 0;
  for (; swarm->next < swarm->end; swarm->next++) {
    Vec z = swarm->firsts[swarm->next];
    if (!self->is_newton && vec_dot(z, z) > spec->bailout * spec->bailout) {
      swarm->values[swarm->next] =
          escape_measure(spec, &(Escaped){0, z, self->degree, scale, TALLY_EMPTY(spec)});
      continue;
    }
    block_put(&swarm->slots[INPUT_Z], lane, z);
    block_put(&swarm->slots[INPUT_C], lane, spec->is_julia ? spec->c : swarm->places[swarm->next]);
    block_put(&swarm->slots[INPUT_ACROSS], lane, (Vec){scale, 0});
    block_put(&swarm->slots[INPUT_DOWN], lane, (Vec){0, scale});
    block_put(&swarm->landmarks, lane, z);
    swarm->born[lane] = swarm->now;
    swarm->orbits[lane] = (Orbit){swarm->next++, 1, TALLY_EMPTY(spec)};
    return;
  }
  swarm->orbits[lane] = swarm->orbits[--swarm->count];
  swarm->born[lane] = swarm->born[swarm->count];
  block_put(&swarm->landmarks, lane, block_get(&swarm->landmarks, swarm->count));
  for (int input = 0; input < INPUT_COUNT; input++)
    block_put(&swarm->slots[input], lane, block_get(&swarm->slots[input], swarm->count));
}

static void retire(Swarm *swarm, int lane, double value) {
  swarm->values[swarm->orbits[lane].point] = value;
  refill(swarm, lane);
}

static double measure_escaped(const Swarm *swarm, int lane) {
  const EscapeSpec *spec = &swarm->self->escape.spec;
  const Orbit *orbit = &swarm->orbits[lane];
  Escaped escaped = {(double)(swarm->now - swarm->born[lane]),
                     block_get(&swarm->slots[INPUT_Z], lane), swarm->self->degree, 0, orbit->tally};
  if (escaped.steps > spec->iterations) return escape_inside(spec, orbit->tally);
  if (swarm->norms) {
    swarm->norms[orbit->point] = vec_dot(escaped.z, escaped.z);
    return escaped.steps;
  }
  if (spec->measure == MEASURE_DISTANCE) {
    Vec out = vec_unit(escaped.z);
    escaped.slope = hypot(vec_dot(out, block_get(&swarm->slots[INPUT_ACROSS], lane)),
                          vec_dot(out, block_get(&swarm->slots[INPUT_DOWN], lane)));
  }
  return escape_measure(spec, &escaped);
}

static inline void retire_escaped(Swarm *swarm, double limit) {
  const Block *z = &swarm->slots[INPUT_Z];
  uint64_t inside = 0;
  _Pragma("GCC unroll 32") for (int i = 0; i < BLOCK_POINTS; i += LANES) {
    if (i % 16 == 0 && i >= swarm->count) break;
    inside |= (uint64_t)lanes_bits_at_most(complexes_norm(block_load(z, i)), limit) << i;
  }
  for (uint64_t escaped = ~inside & UINT64_MAX >> (64 - swarm->count); escaped;) {
    int lane = 63 - __builtin_clzll(escaped);
    escaped ^= 1ULL << lane;
    retire(swarm, lane, measure_escaped(swarm, lane));
  }
}

// Retires the orbits that are out of steps. One that returns exactly to a point that it has passed
// is periodic, and goes too.
static void patrol(Swarm *swarm) {
  const EscapeSpec *spec = &swarm->self->escape.spec;
  uint64_t ended = 0;
  for (int i = 0; i < swarm->count; i += LANES) {
    Complexes z = block_load(&swarm->slots[INPUT_Z], i), mark = block_load(&swarm->landmarks, i);
    LaneMask age = swarm->now - *(const LaneMask *)&swarm->born[i], rounds = age >> PATROL_BITS;
    LaneMask repeats = (age != 0) & (z.x == mark.x) & (z.y == mark.y);
    ended |= (uint64_t)lanes_bits(repeats | (age >= (int64_t)spec->iterations)) << i;
    block_store(&swarm->landmarks, i, complexes_pick((rounds & (rounds - 1)) == 0, z, mark));
  }
  for (int lane = swarm->count; ended && lane-- > 0;)
    if (ended >> lane & 1) retire(swarm, lane, escape_inside(spec, swarm->orbits[lane].tally));
}

static void gather(Swarm *swarm) {
  const EscapeSpec *spec = &swarm->self->escape.spec;
  Vec points[BLOCK_POINTS];
  double trapped[BLOCK_POINTS] = {0};
  for (int lane = 0; lane < swarm->count; lane++)
    points[lane] = block_get(&swarm->slots[INPUT_Z], lane);
  for (int lane = 0; lane < swarm->count; lane++)
    if (!(fabs(points[lane].x) + fabs(points[lane].y) < 1e12))
      points[lane] = vec_scale(
          vec_unit(isfinite(vec_length(points[lane])) ? points[lane] : (Vec){1, 0}), 1e12);
  if (spec->trap) spec->trap->sample(spec->trap, points, (size_t)swarm->count, trapped);
  for (int lane = 0; lane < swarm->count; lane++)
    if (swarm->now - swarm->born[lane] <= spec->iterations)
      tally_add(&swarm->orbits[lane].tally, spec, points[lane], trapped[lane]);
}

static double measure_arrived(const Swarm *swarm, int lane, double moved, Vec slope) {
  const Typed *self = swarm->self;
  const Orbit *orbit = &swarm->orbits[lane];
  double steps = (double)(swarm->now - swarm->born[lane]);
  switch (self->escape.spec.measure) {
  case MEASURE_COUNT: return steps;
  case MEASURE_TRAP: return isfinite(orbit->tally.total) ? orbit->tally.total : NAN;
  case MEASURE_STRIPE: return orbit->tally.total / steps;
  case MEASURE_DISTANCE: {
    double distance = sqrt(moved) * -log(moved) / 2 / vec_length(slope);
    return isfinite(distance) ? distance : NAN;
  }
  case MEASURE_ROOT:
    for (int i = 0; i < self->root_count; i++)
      if (typed_is_same_root(self->roots[i], block_get(&swarm->slots[INPUT_Z], lane))) return i + 1;
    return NAN;
  default: return steps - 1 + clamp(log2(log(NEWTON_ARRIVED) / log(orbit->moved)), 0, 1);
  }
}

static void retire_arrived(Swarm *swarm, const Block *before) {
  const EscapeSpec *spec = &swarm->self->escape.spec;
  // The distance is read sooner, while a step is still far longer than its rounding.
  double arrived = spec->measure == MEASURE_DISTANCE ? 1e-6 : NEWTON_ARRIVED;
  for (int lane = swarm->count; lane-- > 0;) {
    Vec step = vec_sub(block_get(&swarm->slots[INPUT_Z], lane), block_get(&before[0], lane));
    double moved = vec_dot(step, step);
    if (moved < arrived)
      retire(swarm, lane, measure_arrived(swarm, lane, moved, block_get(&before[1], lane)));
    else if (!isfinite(moved) || swarm->now - swarm->born[lane] >= spec->iterations)
      retire(swarm, lane, NAN);
    else
      swarm->orbits[lane].moved = moved;
  }
}

static void find_firsts(const Typed *self, Block *slots, const Vec *places, size_t count,
                        Vec *firsts) {
  program_prepare(&self->start, slots);
  for (size_t at = 0; at < count; at += BLOCK_POINTS) {
    int size = count - at < BLOCK_POINTS ? (int)(count - at) : BLOCK_POINTS;
    for (int i = 0; i < size; i++) {
      block_put(&slots[INPUT_Z], i, places[at + (size_t)i]);
      block_put(&slots[INPUT_C], i, places[at + (size_t)i]);
    }
    LANES_NAME(program_run)(&self->start, slots, size);
    for (int i = 0; i < size; i++) firsts[at + (size_t)i] = block_get(&slots[INPUT_Z], i);
  }
}

// As escape_measure does, but a vector at a time.
static void add_fractions(const Typed *self, const double *norms, size_t count, double *values) {
  double per_log = 0.5 / log2(self->escape.spec.bailout), per_degree = 1 / log2(self->degree);
  for (size_t at = 0; at < count; at += LANES) {
    Lanes norm;
    memcpy(&norm, norms + at, sizeof norm);
    Lanes fraction = 1 - lanes_log2(lanes_log2(norm) * per_log) * per_degree;
    for (size_t i = 0; i < LANES && at + i < count; i++)
      if (norm[i] != 0) values[at + i] += isfinite(norm[i]) ? fraction[i] : 1;
  }
}

void LANES_NAME(typed_sample)(const Field *field, const Vec *points, size_t count, double *values) {
  const Typed *self = (const Typed *)field;
  const EscapeSpec *spec = &self->escape.spec;
  Block slots[PROGRAM_MAX_SLOTS], before[2];
  Vec places[FIELD_BATCH], firsts[FIELD_BATCH];
  for (size_t i = 0; i < count; i++) places[i] = escape_place(&self->escape, points[i]);
  find_firsts(self, slots, places, count, firsts);
  program_prepare(&self->step, slots);
  double norms[FIELD_BATCH] = {0};
  Swarm swarm = {.self = self,
                 .norms = spec->measure == MEASURE_SMOOTH && self->degree > 0 ? norms : NULL,
                 .slots = slots,
                 .places = places,
                 .firsts = firsts,
                 .end = count,
                 .values = values};
  while (swarm.count < BLOCK_POINTS && swarm.next < count) refill(&swarm, swarm.count++);
  bool gathers = tally_is_wanted(spec);
  while (swarm.count) {
    if (self->is_newton) {
      before[0] = slots[INPUT_Z];
      before[1] = slots[INPUT_ACROSS];
    }
    LANES_NAME(program_run)(&self->step, slots, swarm.count);
    swarm.now++;
    if (gathers) gather(&swarm);
    if (self->is_newton)
      retire_arrived(&swarm, before);
    else
      retire_escaped(&swarm, spec->bailout * spec->bailout);
    if (swarm.now % PATROL == 0 && !self->is_newton) patrol(&swarm);
  }
  if (swarm.norms) add_fractions(self, norms, count, values);
}
