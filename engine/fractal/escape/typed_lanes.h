// Runs a block of orbits side by side. When one ends, the next point takes its place.
#pragma once

#include "fractal/escape/typed.h"
#include "fractal/formula/block_lanes.h"

enum {
  CHECK_PERIOD_BITS = 5,
  CHECK_PERIOD = 1 << CHECK_PERIOD_BITS
}; // Steps between checks for orbits that repeat.

typedef struct {
  size_t point;
  Tally tally;
} Orbit;

typedef struct {
  Block landmarks;
  int64_t born[BLOCK_POINTS] __attribute__((aligned(64)));
  double moved[BLOCK_POINTS]; // The square of Newton's step before the last.
  const Typed *self;
  Block *slots;
  Orbit orbits[BLOCK_POINTS];
  int count;
  int64_t now;
  const Vec *places, *firsts; // Of the points that are waiting.
  size_t next, end;
  double *values;
  // Logarithms are left until the end, to be taken a vector at a time. For each point: the square
  // of its last z or of its last step, or 0 if nothing is left to do. NULL for other measures.
  double *norms;
  double *slopes; // For a distance: its slope's second part. The first is left as its value.
} OrbitPool;

// Gives a lane the next point that needs any steps, or else the last lane's orbit.
static void refill(OrbitPool *pool, int lane) {
  const Typed *self = pool->self;
  const EscapeSpec *spec = &self->escape.spec;
  double scale = spec->is_julia ? spec->span / box_width(spec->frame) : 0;
  for (; pool->next < pool->end; pool->next++) {
    Vec z = pool->firsts[pool->next];
    if (!self->is_newton && vec_dot(z, z) > spec->bailout * spec->bailout) {
      pool->values[pool->next] =
          escape_measure(spec, &(Escaped){0, z, self->degree, scale, TALLY_EMPTY(spec)});
      continue;
    }
    block_put(&pool->slots[INPUT_Z], lane, z);
    block_put(&pool->slots[INPUT_C], lane, spec->is_julia ? spec->c : pool->places[pool->next]);
    block_put(&pool->slots[INPUT_ACROSS], lane, (Vec){scale, 0});
    block_put(&pool->slots[INPUT_DOWN], lane, (Vec){0, scale});
    block_put(&pool->landmarks, lane, z);
    pool->born[lane] = pool->now;
    pool->orbits[lane] = (Orbit){pool->next++, TALLY_EMPTY(spec)};
    pool->moved[lane] = 1;
    return;
  }
  pool->orbits[lane] = pool->orbits[--pool->count];
  pool->born[lane] = pool->born[pool->count];
  pool->moved[lane] = pool->moved[pool->count];
  block_put(&pool->landmarks, lane, block_get(&pool->landmarks, pool->count));
  for (int input = 0; input < INPUT_COUNT; input++)
    block_put(&pool->slots[input], lane, block_get(&pool->slots[input], pool->count));
}

static void retire(OrbitPool *pool, int lane, double value) {
  pool->values[pool->orbits[lane].point] = value;
  refill(pool, lane);
}

static double measure_escaped(const OrbitPool *pool, int lane) {
  const EscapeSpec *spec = &pool->self->escape.spec;
  const Orbit *orbit = &pool->orbits[lane];
  Escaped escaped = {(double)(pool->now - pool->born[lane]), block_get(&pool->slots[INPUT_Z], lane),
                     pool->self->degree, 0, orbit->tally};
  if (escaped.steps > spec->iterations) return escape_inside(spec, orbit->tally);
  if (!pool->norms) return escape_measure(spec, &escaped);
  pool->norms[orbit->point] = vec_dot(escaped.z, escaped.z);
  if (spec->measure == MEASURE_SMOOTH) return escaped.steps;
  Vec out = vec_unit(escaped.z);
  pool->slopes[orbit->point] = vec_dot(out, block_get(&pool->slots[INPUT_DOWN], lane));
  return vec_dot(out, block_get(&pool->slots[INPUT_ACROSS], lane));
}

static inline void retire_escaped(OrbitPool *pool, double limit) {
  const Block *z = &pool->slots[INPUT_Z];
  uint64_t inside = 0;
  _Pragma("GCC unroll 32") for (int i = 0; i < BLOCK_POINTS; i += LANES) {
    if (i % 16 == 0 && i >= pool->count) break;
    inside |= (uint64_t)lanes_bits_at_most(complexes_norm(block_load(z, i)), limit) << i;
  }
  for (uint64_t escaped = ~inside & UINT64_MAX >> (64 - pool->count); escaped;) {
    int lane = 63 - __builtin_clzll(escaped);
    escaped ^= 1ULL << lane;
    retire(pool, lane, measure_escaped(pool, lane));
  }
}

// Retires the orbits that are out of steps. One that returns exactly to a point that it has passed
// is periodic, and goes too.
static void retire_stuck(OrbitPool *pool) {
  const EscapeSpec *spec = &pool->self->escape.spec;
  uint64_t ended = 0;
  for (int i = 0; i < pool->count; i += LANES) {
    Complexes z = block_load(&pool->slots[INPUT_Z], i), mark = block_load(&pool->landmarks, i);
    LaneMask age = pool->now - *(const LaneMask *)&pool->born[i], rounds = age >> CHECK_PERIOD_BITS;
    LaneMask repeats = (age != 0) & (z.x == mark.x) & (z.y == mark.y);
    ended |= (uint64_t)lanes_bits(repeats | (age >= (int64_t)spec->iterations)) << i;
    block_store(&pool->landmarks, i, complexes_pick((rounds & (rounds - 1)) == 0, z, mark));
  }
  for (int lane = pool->count; ended && lane-- > 0;)
    if (ended >> lane & 1) retire(pool, lane, escape_inside(spec, pool->orbits[lane].tally));
}

static void gather(OrbitPool *pool) {
  const EscapeSpec *spec = &pool->self->escape.spec;
  Vec points[BLOCK_POINTS];
  double trapped[BLOCK_POINTS] = {0};
  for (int i = 0; i < pool->count; i += LANES) {
    Complexes z = block_load(&pool->slots[INPUT_Z], i);
    _Pragma("GCC unroll 8") for (int k = 0; k < LANES; k++) points[i + k] =
        block_get(&pool->slots[INPUT_Z], i + k);
    for (unsigned far = lanes_bits(~(lanes_abs(z.x) + lanes_abs(z.y) < 1e12)); far;
         far &= far - 1) {
      Vec *point = &points[i + __builtin_ctz(far)];
      *point = vec_scale(vec_unit(isfinite(vec_length(*point)) ? *point : (Vec){1, 0}), 1e12);
    }
  }
  if (spec->trap) spec->trap->sample(spec->trap, points, (size_t)pool->count, trapped);
  for (int lane = 0; lane < pool->count; lane++)
    if (pool->now - pool->born[lane] <= spec->iterations)
      tally_add(&pool->orbits[lane].tally, spec, points[lane], trapped[lane]);
}

static double measure_arrived(const OrbitPool *pool, int lane, double moved, const Block *slopes) {
  const Typed *self = pool->self;
  const Orbit *orbit = &pool->orbits[lane];
  double steps = (double)(pool->now - pool->born[lane]);
  switch (self->escape.spec.measure) {
  case MEASURE_COUNT: return steps;
  case MEASURE_TRAP: return isfinite(orbit->tally.total) ? orbit->tally.total : NAN;
  case MEASURE_STRIPE: return orbit->tally.total / steps;
  case MEASURE_DISTANCE:
    pool->norms[orbit->point] = moved;
    return moved != 0 ? vec_length(block_get(slopes, lane)) : NAN;
  case MEASURE_ROOT:
    for (int i = 0; i < self->root_count; i++)
      if (typed_is_same_root(self->roots[i], block_get(&pool->slots[INPUT_Z], lane))) return i + 1;
    return NAN;
  default: return steps - 1 + clamp(log2(log(NEWTON_ARRIVED) / log(pool->moved[lane])), 0, 1);
  }
}

static void retire_arrived(OrbitPool *pool, const Block *before) {
  const EscapeSpec *spec = &pool->self->escape.spec;
  // The distance is read sooner, while a step is still far longer than its rounding.
  double arrived = spec->measure == MEASURE_DISTANCE ? 1e-6 : NEWTON_ARRIVED;
  double moved[BLOCK_POINTS];
  uint64_t ended = 0;
  for (int i = 0; i < pool->count; i += LANES) {
    Complexes z = block_load(&pool->slots[INPUT_Z], i), last = block_load(&before[0], i);
    Lanes square = complexes_norm((Complexes){z.x - last.x, z.y - last.y});
    LaneMask goes_on = (square >= arrived) & (square < INFINITY) &
                       (pool->now - *(const LaneMask *)&pool->born[i] < (int64_t)spec->iterations);
    lanes_store(moved + i, square);
    lanes_store(pool->moved + i, lanes_pick(goes_on, square, lanes_load(pool->moved + i)));
    ended |= (uint64_t)lanes_bits(~goes_on) << i;
  }
  for (ended &= UINT64_MAX >> (64 - pool->count); ended;) {
    int lane = 63 - __builtin_clzll(ended);
    ended ^= 1ULL << lane;
    retire(pool, lane,
           moved[lane] < arrived ? measure_arrived(pool, lane, moved[lane], &before[1]) : NAN);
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

// With the same bits as escape_measure.
static void finish_distances(const OrbitPool *pool, size_t count) {
  for (size_t at = 0; at < count; at += LANES) {
    Lanes norm = lanes_load(pool->norms + at), size = lanes_sqrt(norm), slope = {0}, distance;
    for (size_t i = 0; i < LANES && at + i < count; i++) slope[i] = pool->values[at + i];
    if (pool->self->is_newton) {
      distance = size * -(Lanes)LANES_SLEEF(log, u10)(norm) / 2 / slope;
    } else {
      slope = LANES_SLEEF(hypot, u05)(slope, lanes_load(pool->slopes + at));
      distance = lanes_pick((size < INFINITY) & (slope >= 0),
                            size * (Lanes)LANES_SLEEF(log, u10)(size) / slope, lanes_of(0));
    }
    for (size_t i = 0; i < LANES && at + i < count; i++)
      if (norm[i] != 0) pool->values[at + i] = isfinite(distance[i]) ? distance[i] : NAN;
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
  double norms[FIELD_BATCH] = {0}, slopes[FIELD_BATCH] = {0};
  bool is_distance = spec->measure == MEASURE_DISTANCE;
  OrbitPool pool = {
      .self = self,
      .norms = is_distance || (spec->measure == MEASURE_SMOOTH && self->degree > 0) ? norms : NULL,
      .slopes = slopes,
      .slots = slots,
      .places = places,
      .firsts = firsts,
      .end = count,
      .values = values};
  while (pool.count < BLOCK_POINTS && pool.next < count) refill(&pool, pool.count++);
  bool gathers = tally_is_wanted(spec);
  while (pool.count) {
    if (self->is_newton) {
      before[0] = slots[INPUT_Z];
      if (is_distance) before[1] = slots[INPUT_ACROSS];
    }
    LANES_NAME(program_run)(&self->step, slots, pool.count);
    pool.now++;
    if (gathers) gather(&pool);
    if (self->is_newton)
      retire_arrived(&pool, before);
    else
      retire_escaped(&pool, spec->bailout * spec->bailout);
    if (pool.now % CHECK_PERIOD == 0 && !self->is_newton) retire_stuck(&pool);
  }
  if (is_distance)
    finish_distances(&pool, count);
  else if (pool.norms)
    add_fractions(self, norms, count, values);
}
