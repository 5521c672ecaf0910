// A pixel's orbit, for deep.c, which includes this once for each kind of Number.

// The longest leap from a step of the reference that holds for `d`. Its length goes to `length`.
static inline const Leap *NAMED(find_leap)(const Reference *reference, size_t step, Number d,
                                           size_t *length) {
  const Leap *found = NULL;
  for (int tier = 0; tier < LEAP_TIERS; tier++) {
    size_t span = (size_t)1 << (tier + SHORTEST_LEAP), index = (step - 1) >> (tier + SHORTEST_LEAP);
    if ((step - 1) & (span - 1) || index >= reference->tiers[tier].count ||
        !HOLDS(&reference->tiers[tier].at[index], d))
      break;
    found = &reference->tiers[tier].at[index];
    *length = span;
  }
  return found;
}

typedef struct {
  Number d, dc, slope, landmark;
  size_t done, step, restarts; // `step` is its place on the reference.
  bool may_leap;
  Tally tally;
  double *value;
} Orbit;

static inline Orbit NAMED(begin)(const Deep *self, Vec point, double *value) {
  const Reference *reference = self->escape.field.owns[1];
  const Number zero = reference->ORBIT.at[0];
  Vec offset = escape_place(&self->escape, point);
  return (Orbit){.d = zero,
                 .dc = FROM_WIDE(wide_times(self->scale, wide_make(offset, 0))),
                 .slope = zero,
                 .landmark = zero,
                 .may_leap = vec_length(offset) < FRAMES_SERVED * self->escape.spec.span,
                 .tally = TALLY_EMPTY(&self->escape.spec),
                 .value = value};
}

// Follows an orbit until it has its value, or until `pauses` says so after a step. Says whether it
// paused.
static inline __attribute__((always_inline)) bool
NAMED(follow)(const Deep *self, Orbit *orbit, bool (*pauses)(const Deep *, const Orbit *)) {
  const EscapeSpec *spec = &self->escape.spec;
  const Reference *reference = self->escape.field.owns[1];
  const Number *centers = reference->ORBIT.at, scale = FROM_WIDE(self->scale);
  bool has_slope = spec->measure == MEASURE_DISTANCE, gathers = tally_is_wanted(spec);
  Orbit at = *orbit;
  Number z = at.step ? ADD(centers[at.step], at.d) : at.d;
  for (size_t last = reference->ORBIT.count - 1; at.done < spec->iterations;) {
    size_t length = 1;
    const Leap *leap = at.may_leap && at.step % (1 << SHORTEST_LEAP) == 1
                           ? NAMED(find_leap)(reference, at.step, at.d, &length)
                           : NULL;
    if (has_slope)
      at.slope = leap ? ADD(TIMES(OF(leap, a), at.slope), TIMES(OF(leap, b), scale))
                      : ADD(TIMES(ADD(z, z), at.slope), scale);
    at.d = leap ? ADD(TIMES(OF(leap, a), at.d), TIMES(OF(leap, b), at.dc))
                : ADD(TIMES(ADD(ADD(centers[at.step], centers[at.step]), at.d), at.d), at.dc);
    at.done += length;
    z = ADD(centers[at.step += length], at.d);
    Vec place = TO_NARROW(z);
    if (gathers)
      tally_add(&orbit->tally, spec, place, spec->trap ? field_at(spec->trap, place) : 0);
    if (vec_dot(place, place) > spec->bailout * spec->bailout) {
      Escaped escaped = {(double)at.done, place, 2, vec_length(TO_NARROW(at.slope)), orbit->tally};
      *at.value = at.done <= spec->iterations ? escape_measure(spec, &escaped) : NAN;
      return false;
    }
    if (at.step == last || IS_SMALLER(z, at.d)) {
      at.d = z;
      at.step = 0;
      if (IS_EQUAL(at.d, at.landmark)) break; // It is periodic.
      at.restarts++;
      if (!(at.restarts & (at.restarts - 1))) at.landmark = at.d;
    } else if (pauses && pauses(self, &at)) {
      *orbit = at;
      return true;
    }
  }
  *at.value = escape_inside(spec, orbit->tally);
  return false;
}

static void NAMED(sample)(const Field *field, const Vec *points, size_t count, double *values) {
  for (size_t i = 0; i < count; i++) {
    Orbit orbit = NAMED(begin)((const Deep *)field, points[i], &values[i]);
    NAMED(follow)((const Deep *)field, &orbit, NULL);
  }
}

#undef Orbit
#undef Number
#undef NAMED
#undef FROM_WIDE
#undef TO_NARROW
#undef ADD
#undef TIMES
#undef IS_SMALLER
#undef IS_EQUAL
#undef HOLDS
#undef OF
#undef ORBIT
