#include "paint/moved.h"

#include "field/moved.h"
#include "paint/field_paint.h"
#include "paint/gradient.h"
#include "paint/shader.h"

// It owns its source. With two fields it is warped, and otherwise moved.
typedef struct {
  Paint paint;
  Matrix back;
} Moved;

static void *prepare(const void *owner, Box area, double pixel) {
  const Moved *self = owner;
  const Paint *paint = &self->paint;
  return shader_prepared(paint->owned,
                         paint->fields[0] ? warp_area(paint->fields[0], paint->fields[1], area)
                                          : matrix_apply_box(&self->back, area),
                         pixel * matrix_stretch(&self->back));
}

static void bound(const Paint *paint, PaintBounds *bounds) {
  const Matrix *back = &((const Moved *)paint)->back;
  bounds->tolerances[0] = bounds->tolerances[1] = PUSH_TOLERANCE * bounds->pixel;
  if (!bounds->prepared) return;
  Box box = paint->fields[0] ? warp_source(bounds->box, bounds->fields[0], bounds->fields[1])
                             : matrix_apply_box(back, bounds->box);
  PaintBounds source =
      shader_bounds_in(bounds->prepared, box, bounds->pixel * matrix_stretch(back));
  bounds->is_flat = source.is_flat;
  bounds->is_opaque = source.is_opaque;
  bounds->is_grey = source.is_grey;
  bounds->tone = source.tone;
}

static void shade(const Paint *paint, const PaintInput *input, Tone *tones) {
  const Samples *samples = input->samples;
  double *room = memory_resize(NULL, 2 * samples->count, sizeof(double));
  Samples moved = paint->fields[0]
                      ? samples_pushed(samples, input->fields[0].at, input->fields[1].at, room)
                      : samples_moved(samples, &((const Moved *)paint)->back, room);
  shader_fill(input->prepared, &moved, tones);
  memory_free(room);
}

static void forget(const void *prepared) {
  shader_forget(prepared);
}

static const PaintKind KIND = {.name = "moved",
                               .shade = shade,
                               .bound = bound,
                               .prepare = prepare,
                               .forget = forget,
                               .takes_doubles = true};

static Paint *moved_new(const Paint *source, Matrix back) {
  Moved *self = paint_shaded(sizeof(Moved), &KIND);
  self->back = back;
  self->paint.owned = object_keep(source);
  paint_include(&self->paint, -1, source);
  self->paint.texel *= matrix_stretch(&back) / fabs(matrix_determinant(&back));
  HASH_NUMBERS(&self->paint.digest, back.xx, back.yx, back.xy, back.yy, back.dx, back.dy);
  return &self->paint;
}

Paint *paint_moved(const Paint *paint, Matrix matrix) {
  double scale = matrix_stretch(&matrix);
  if (paint->gradient && fabs(matrix_determinant(&matrix)) > scale * scale * (1 - 1e-9))
    return paint_gradient(gradient_moved(*paint->gradient, matrix));
  Matrix back = matrix_inverse(&matrix);
  return paint->kind == &KIND && !paint->fields[0]
             ? moved_new(paint->owned, matrix_then(back, ((const Moved *)paint)->back))
             : moved_new(paint, back);
}

Paint *paint_warped(const Paint *paint, const Field *dx, const Field *dy) {
  Paint *self = moved_new(paint, MATRIX_IDENTITY);
  paint_include_field(self, 0, dx);
  paint_include_field(self, 1, dy);
  return self;
}
