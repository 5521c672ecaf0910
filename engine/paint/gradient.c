#include "paint/gradient.h"

#include "field/arithmetic.h"
#include "field/plain.h"

// It has no focus, spread or matrix, and so is one of the plain fields.
static bool is_plain(const Gradient *gradient) {
  return vec_equal(gradient->focus, (Vec){0, 0}) && gradient->focal_radius == 0 &&
         gradient->spread == SPREAD_PAD && matrix_equal(&gradient->matrix, &MATRIX_IDENTITY);
}

bool gradient_is_cone(const Gradient *gradient) {
  return gradient->radius > 0 &&
         vec_length(gradient->focus) > fabs(gradient->radius - gradient->focal_radius);
}

// Like field_join, these take over their fields.
static Field *scaled(Field *field, double factor, double offset) {
  return field_join_number(OPERATOR_ADD, field_join_number(OPERATOR_MULTIPLY, field, factor),
                           offset);
}

static Field *squared(Field *field) {
  return field_join_number(OPERATOR_POWER, field, 2);
}

static Field *square_root(Field *field) {
  return field_join_number(OPERATOR_POWER, field, 0.5);
}

// The dot product of `axis` with the way from `origin` to the point, in the gradient's coordinates.
static Field *along(const Gradient *gradient, Vec origin, Vec axis) {
  Matrix back = matrix_inverse(&gradient->matrix);
  return field_join(OPERATOR_ADD,
                    scaled(field_coordinate(false), vec_dot(axis, (Vec){back.xx, back.yx}), 0),
                    scaled(field_coordinate(true), vec_dot(axis, (Vec){back.xy, back.yy}),
                           vec_dot(axis, vec_sub((Vec){back.dx, back.dy}, origin))));
}

static Field *linear_position(const Gradient *gradient) {
  Vec way = vec_sub(gradient->to, gradient->from);
  return along(gradient, gradient->from, vec_scale(way, 1 / vec_dot(way, way)));
}

// The circle at t lies that share of the way from the first circle to the last. It passes through
// the point where a t^2 - 2 b t + c = 0, and the greatest such t with a positive radius counts.
static Field *radial_position(const Gradient *gradient) {
  Vec start = vec_add(gradient->from, gradient->focus), way = vec_scale(gradient->focus, -1);
  double first = gradient->focal_radius, growth = gradient->radius - first,
         a = vec_dot(way, way) - growth * growth;
  Field *b = scaled(along(gradient, start, way), 1, first * growth),
        *square = field_join(OPERATOR_ADD, squared(along(gradient, start, (Vec){1, 0})),
                             squared(along(gradient, start, (Vec){0, 1}))),
        *discriminant = field_join(OPERATOR_ADD, squared(object_keep(b)),
                                   scaled(square, -a, a * first * first));
  bool is_cone = gradient_is_cone(gradient);
  // Outside a cone there is no root. Anywhere else only rounding could make it seem so.
  if (!is_cone) discriminant = field_join_number(OPERATOR_GREATER, discriminant, 0);
  Field *position = scaled(field_join(is_cone || growth < 0 ? OPERATOR_ADD : OPERATOR_SUBTRACT, b,
                                      square_root(discriminant)),
                           1 / a, 0);
  if (!is_cone) return position;
  // This adds 0, but has no value beyond the cone's tip, where the radius is negative.
  Field *zero = scaled(square_root(scaled(object_keep(position), growth, first)), 0, 0);
  position = field_join(OPERATOR_ADD, position, zero);
  position->sharp = true;
  return position;
}

Field *gradient_field(const Gradient *gradient) {
  if (is_plain(gradient))
    return gradient->radius > 0 ? field_radial(gradient->from, gradient->radius)
                                : field_linear(gradient->from, gradient->to);
  Field *position = gradient->radius > 0 ? radial_position(gradient) : linear_position(gradient);
  if (gradient->spread != SPREAD_REFLECT) return position;
  Field *sawtooth = field_join_number(OPERATOR_MODULO, scaled(position, 1, 1), 2);
  return field_join_number(OPERATOR_ABS, scaled(sawtooth, 1, -1), 0);
}

Gradient gradient_moved(Gradient gradient, Matrix matrix) {
  if (is_plain(&gradient)) {
    gradient.from = matrix_apply(&matrix, gradient.from);
    gradient.to = matrix_apply(&matrix, gradient.to);
    gradient.radius *= matrix_stretch(&matrix);
  } else {
    gradient.matrix = matrix_then(gradient.matrix, matrix);
  }
  return gradient;
}
