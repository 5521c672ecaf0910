#include "field/moved.h"

#include "field/compiled.h"
#include "geom/shapes.h"

// What one of these counts for in a field's depth, since its sampler takes more of the stack.
enum { EXTRA_DEPTH = 3 };

static double push_of(double value) {
  return isnan(value) ? 0 : clamp(value, -COORDINATE_LIMIT, COORDINATE_LIMIT);
}

static Vec push_at(const Field *dx, const Field *dy, Vec at) {
  return (Vec){push_of(field_at(dx, at)), push_of(field_at(dy, at))};
}

double warp_stretch(const Field *dx, const Field *dy, Box area) {
  enum { SIDE = 16 };
  double most = 1, step = box_size(area) / 1e7; // So short that it seldom crosses a jump.
  for (int i = 0; i < SIDE * SIDE; i++) {
    Vec at = box_cell_center(area, SIDE, i);
    Vec here = push_at(dx, dy, at),
        across = vec_sub(here, push_at(dx, dy, (Vec){at.x + step, at.y})),
        down = vec_sub(here, push_at(dx, dy, (Vec){at.x, at.y + step}));
    Matrix back = {1 + across.x / step, across.y / step, down.x / step, 1 + down.y / step, 0, 0};
    double stretch = matrix_stretch(&back) / fabs(matrix_determinant(&back));
    if (stretch > most) most = stretch;
  }
  return most;
}

static void sample_moved(const Field *field, const Vec *points, size_t count, double *values) {
  const Field *source = field->owns[0];
  Vec from[FIELD_BATCH];
  for (size_t i = 0; i < count; i++) {
    Vec point = matrix_apply(&((const MovedField *)field)->back, points[i]);
    from[i] = (Vec){clamp(point.x, -1e15, 1e15), clamp(point.y, -1e15, 1e15)};
  }
  if (count) source->sample(source, from, count, values);
}

static Interval bound_moved(const Field *field, Box box) {
  return field_bound(field->owns[0], matrix_apply_box(&((const MovedField *)field)->back, box));
}

const FieldKind MOVED_KIND = {.bound = bound_moved};

Field *field_moved(const Field *field, Matrix matrix) {
  MovedField *self = field_new(sizeof(MovedField), "moved", sample_moved, &MOVED_KIND);
  Matrix back = matrix_inverse(&matrix);
  if (field->kind == &MOVED_KIND) {
    back = matrix_then(back, ((const MovedField *)field)->back);
    field = field->owns[0];
  }
  self->back = back;
  field_include(&self->field, 0, field);
  self->field.depth += EXTRA_DEPTH;
  HASH_NUMBERS(&self->field.digest, back.xx, back.yx, back.xy, back.yy, back.dx, back.dy);
  return &self->field;
}

static Interval pushes_within(Interval push) {
  if (push.may_miss) push = (Interval){lesser(push.low, 0), greater(push.high, 0), false};
  return (Interval){push_of(push.low), push_of(push.high), false};
}

Box warp_source(Box box, Interval dx, Interval dy) {
  dx = pushes_within(dx);
  dy = pushes_within(dy);
  return (Box){box.left - dx.high, box.top - dy.high, box.right - dx.low, box.bottom - dy.low};
}

double warp_reach(const Field *dx, const Field *dy, Box box) {
  enum { SIDE = 32 };
  double most = 0;
  for (int i = 0; i < SIDE * SIDE; i++)
    most = greater(most, vec_length(push_at(dx, dy, box_cell_center(box, SIDE, i))));
  return most;
}

Box warp_area(const Field *dx, const Field *dy, Box box) {
  Box possible = warp_source(box, field_bound(dx, box), field_bound(dy, box));
  Box near = box_grown(box, box_size(box));
  if (box_holds(near, possible)) return possible;
  return box_intersection(possible, box_grown(near, 4 * warp_reach(dx, dy, box)));
}

static void sample_warped(const Field *field, const Vec *points, size_t count, double *values) {
  const Field *source = field->owns[0], *dx = field->owns[1], *dy = field->owns[2];
  Vec from[FIELD_BATCH];
  dx->sample(dx, points, count, values);
  for (size_t i = 0; i < count; i++) from[i].x = points[i].x - push_of(values[i]);
  dy->sample(dy, points, count, values);
  for (size_t i = 0; i < count; i++) from[i].y = points[i].y - push_of(values[i]);
  if (count) source->sample(source, from, count, values);
}

static Interval bound_warped(const Field *field, Box box) {
  return field_bound(field->owns[0], warp_source(box, field_bound(field->owns[1], box),
                                                 field_bound(field->owns[2], box)));
}

const FieldKind WARPED_KIND = {.bound = bound_warped};

Field *field_warped(const Field *field, const Field *dx, const Field *dy) {
  Field *self = field_new(sizeof(Field), "warped", sample_warped, &WARPED_KIND);
  field_include(self, 0, field);
  field_include(self, 1, dx);
  field_include(self, 2, dy);
  self->depth += EXTRA_DEPTH;
  return self;
}
