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

static double NAMED(follow)(const Deep *self, Vec offset) {
  const EscapeSpec *spec = &self->escape.spec;
  const Reference *reference = self->escape.field.owns[1];
  const Number *orbit = reference->ORBIT.at, scale = FROM_WIDE(self->scale),
               dc = FROM_WIDE(wide_times(self->scale, wide_make(offset, 0)));
  bool may_leap = vec_length(offset) < FRAMES_SERVED * spec->span,
       has_slope = spec->measure == MEASURE_DISTANCE;
  bool gathers = spec->measure == MEASURE_TRAP || spec->measure == MEASURE_STRIPE;
  Number d = orbit[0], z = d, slope = d, landmark = d;
  Escaped escaped = {.degree = 2, .tally = TALLY_EMPTY(spec)};
  for (size_t done = 0, step = 0, last = reference->ORBIT.count - 1, restarts = 0;
       done < spec->iterations;) {
    size_t length = 1;
    const Leap *leap = may_leap && step % (1 << SHORTEST_LEAP) == 1
                           ? NAMED(find_leap)(reference, step, d, &length)
                           : NULL;
    if (has_slope)
      slope = leap ? ADD(TIMES(OF(leap, a), slope), TIMES(OF(leap, b), scale))
                   : ADD(TIMES(ADD(z, z), slope), scale);
    d = leap ? ADD(TIMES(OF(leap, a), d), TIMES(OF(leap, b), dc))
             : ADD(TIMES(ADD(ADD(orbit[step], orbit[step]), d), d), dc);
    done += length;
    z = ADD(orbit[step += length], d);
    escaped.z = TO_NARROW(z);
    if (gathers)
      tally_add(&escaped.tally, spec, escaped.z, spec->trap ? field_at(spec->trap, escaped.z) : 0);
    if (vec_dot(escaped.z, escaped.z) > spec->bailout * spec->bailout) {
      escaped.steps = (double)done;
      escaped.slope = vec_length(TO_NARROW(slope));
      return done <= spec->iterations ? escape_measure(spec, &escaped) : NAN;
    }
    if (step != last && !IS_SMALLER(z, d)) continue;
    d = z;
    step = 0;
    if (IS_EQUAL(d, landmark)) break; // It is periodic.
    restarts++;
    if (!(restarts & (restarts - 1))) landmark = d;
  }
  return escape_inside(spec, escaped.tally);
}

static void NAMED(sample)(const Field *field, const Vec *points, size_t count, double *values) {
  for (size_t i = 0; i < count; i++)
    values[i] = NAMED(follow)((const Deep *)field, escape_place((const Escape *)field, points[i]));
}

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
