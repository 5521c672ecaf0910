#include "fractal/escape/escape.h"

const char *const MEASURE_NAMES[] = {"smooth", "count", "distance", "trap", "stripe", "root", NULL};

void *escape_new(size_t size, const char *kind, FieldSampler *sample, const EscapeSpec *spec) {
  static const FieldKind KIND = {.is_costly = true};
  Escape *self = field_new(size, kind, sample, &KIND);
  double scale = spec->span / box_width(spec->frame);
  self->spec = *spec;
  self->origin = box_center(spec->frame);
  // The picture turns clockwise by `angle`.
  self->to_plane = matrix_then(
      matrix_about((Vec){0, 0}, (Vec){1, 1}, -spec->angle),
      (Matrix){scale, 0, 0, spec->flips ? scale : -scale, spec->center.x, spec->center.y});
  self->field.sharp = true;
  if (spec->traps_inside) hash_text(&self->field.digest, "inside");
  if (spec->trap) field_include(&self->field, 0, spec->trap);
  hash_text(&self->field.digest, MEASURE_NAMES[spec->measure]);
  HASH_NUMBERS(&self->field.digest, self->origin.x, self->origin.y, box_width(spec->frame),
               spec->center.x, spec->center.y, spec->span, spec->angle, spec->flips,
               spec->iterations, spec->bailout, spec->stripes, spec->is_julia, spec->c.x,
               spec->c.y);
  return self;
}

double escape_measure(const EscapeSpec *spec, const Escaped *orbit) {
  double size = vec_length(orbit->z), value = orbit->steps;
  if (spec->measure == MEASURE_COUNT) return value;
  // It is 1 for an orbit that only just got out, and falls to 0 for one that nearly did a step
  // sooner.
  bool blends = spec->measure == MEASURE_SMOOTH || spec->measure == MEASURE_STRIPE;
  double fraction = blends && orbit->degree > 0 && isfinite(size)
                        ? 1 - log(log(size) / log(spec->bailout)) / log(orbit->degree)
                        : 1;
  Tally tally = orbit->tally;
  if (spec->measure == MEASURE_SMOOTH) value += fraction;
  if (spec->measure == MEASURE_DISTANCE)
    value = isfinite(size) && !isnan(orbit->slope) ? size * log(size) / orbit->slope : 0;
  if (spec->measure == MEASURE_TRAP) value = tally.total;
  if (spec->measure == MEASURE_STRIPE)
    value = lerp(orbit->steps > 1 ? (tally.total - tally.last) / (orbit->steps - 1) : 0.5,
                 orbit->steps > 0 ? tally.total / orbit->steps : 0.5, clamp(fraction, 0, 1));
  return isfinite(value) ? value : NAN;
}
