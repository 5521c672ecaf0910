#include "base/cpu.h"
#include "fractal/quadratic_lanes.h"

const char *const MEASURE_NAMES[] = {"smooth", "count", NULL};

Field *quadratic_field(const QuadraticSpec *spec) {
  Quadratic *self = field_new(sizeof(Quadratic), spec->is_julia ? "julia" : "mandelbrot",
                              CPU_PICK(quadratic_sample));
  double scale = spec->span / box_width(spec->frame);
  self->spec = *spec;
  self->origin = box_center(spec->frame);
  // The picture turns clockwise by `angle`, and the imaginary axis points up.
  self->to_plane = matrix_then(matrix_about((Vec){0, 0}, (Vec){1, 1}, -spec->angle),
                               (Matrix){scale, 0, 0, -scale, spec->center.x, spec->center.y});
  self->field.sharp = true;
  hash_text(&self->field.digest, MEASURE_NAMES[spec->measure]);
  HASH_NUMBERS(&self->field.digest, self->origin.x, self->origin.y, box_width(spec->frame),
               spec->center.x, spec->center.y, spec->span, spec->angle, spec->iterations,
               spec->bailout, spec->c.x, spec->c.y);
  return &self->field;
}
