// Points, boxes and affine maps. The y axis points down, and angles are degrees clockwise from +x.
#pragma once

#include "base/array.h"
#include "base/exact.h"

typedef struct {
  double x, y;
} Vec;

typedef ARRAY(Vec) Points;

static inline Vec vec_add(Vec a, Vec b) {
  return (Vec){a.x + b.x, a.y + b.y};
}
static inline Vec vec_sub(Vec a, Vec b) {
  return (Vec){a.x - b.x, a.y - b.y};
}
static inline Vec vec_scale(Vec a, double factor) {
  return (Vec){a.x * factor, a.y * factor};
}
static inline double vec_dot(Vec a, Vec b) {
  return a.x * b.x + a.y * b.y;
}
static inline double vec_cross(Vec a, Vec b) {
  return a.x * b.y - a.y * b.x;
}
static inline double vec_length(Vec a) {
  return sqrt(vec_dot(a, a));
}
static inline double vec_distance(Vec a, Vec b) {
  return vec_length(vec_sub(a, b));
}
static inline double vec_angle(Vec a) {
  return atan2_degrees(a.y, a.x);
}
static inline bool vec_equal(Vec a, Vec b) {
  return a.x == b.x && a.y == b.y;
}

// A quarter turn clockwise.
static inline Vec vec_right(Vec a) {
  return (Vec){-a.y, a.x};
}

static inline Vec vec_step(Vec from, Vec direction, double distance) {
  return vec_add(from, vec_scale(direction, distance));
}

static inline Vec vec_lerp(Vec a, Vec b, double t) {
  return vec_step(a, vec_sub(b, a), t);
}

// Zero gives +x.
static inline Vec vec_unit(Vec a) {
  double length = vec_length(a);
  return length > 0 ? (Vec){a.x / length, a.y / length} : (Vec){1, 0};
}

static inline Vec vec_heading(double degrees) {
  Vec unit;
  sincos_degrees(degrees, &unit.y, &unit.x);
  return unit;
}

// Turns `a` by the angle of the unit vector `turn`.
static inline Vec vec_turn(Vec a, Vec turn) {
  return (Vec){a.x * turn.x - a.y * turn.y, a.x * turn.y + a.y * turn.x};
}

// Where the point of a..b that is nearest to `point` lies, from 0 to 1.
static inline double segment_project(Vec a, Vec b, Vec point) {
  Vec along = vec_sub(b, a);
  return clamp(vec_dot(vec_sub(point, a), along) / vec_dot(along, along), 0, 1);
}

static inline double segment_distance(Vec a, Vec b, Vec point) {
  return vec_distance(point, vec_lerp(a, b, segment_project(a, b, point)));
}

// Where the lines through a..b and c..d meet, as shares of each. False when they are parallel.
static inline bool lines_meet(Vec a, Vec b, Vec c, Vec d, double *along_ab, double *along_cd) {
  double across = vec_cross(vec_sub(b, a), vec_sub(d, c));
  if (across == 0) return false;
  *along_ab = vec_cross(vec_sub(c, a), vec_sub(d, c)) / across;
  *along_cd = vec_cross(vec_sub(c, a), vec_sub(b, a)) / across;
  return true;
}

// What the edge a..b adds to the winding number round `point`. Clockwise is positive.
static inline int edge_winding(Vec a, Vec b, Vec point) {
  if ((a.y <= point.y) == (b.y <= point.y)) return 0;
  if (a.y < b.y) return vec_cross(vec_sub(b, a), vec_sub(point, a)) > 0;
  return -(vec_cross(vec_sub(a, b), vec_sub(point, b)) > 0);
}

typedef struct {
  double left, top, right, bottom;
} Box;

#define BOX_EMPTY ((Box){INFINITY, INFINITY, -INFINITY, -INFINITY})

static inline bool box_is_empty(Box box) {
  return !(box.left <= box.right && box.top <= box.bottom);
}
static inline double box_width(Box box) {
  return box.right - box.left;
}
static inline double box_height(Box box) {
  return box.bottom - box.top;
}
static inline double box_size(Box box) {
  return greater(box_width(box), box_height(box));
}
static inline Box box_at(Vec point) {
  return (Box){point.x, point.y, point.x, point.y};
}

static inline Vec box_center(Box box) {
  return (Vec){(box.left + box.right) / 2, (box.top + box.bottom) / 2};
}

static inline Box box_union(Box a, Box b) {
  return (Box){lesser(a.left, b.left), lesser(a.top, b.top), greater(a.right, b.right),
               greater(a.bottom, b.bottom)};
}

static inline Box box_intersection(Box a, Box b) {
  Box both = {greater(a.left, b.left), greater(a.top, b.top), lesser(a.right, b.right),
              lesser(a.bottom, b.bottom)};
  return box_is_empty(both) ? BOX_EMPTY : both;
}

static inline Box box_with(Box box, Vec point) {
  return box_union(box, box_at(point));
}
static inline Box box_between(Vec a, Vec b) {
  return box_with(box_at(a), b);
}

static inline Box box_grown(Box box, double margin) {
  return (Box){box.left - margin, box.top - margin, box.right + margin, box.bottom + margin};
}

// A sum, because branches here would be mispredicted.
static inline bool box_touches(Box a, Box b) {
  return (a.left <= b.right) + (b.left <= a.right) + (a.top <= b.bottom) + (b.top <= a.bottom) == 4;
}

static inline bool box_holds(Box outer, Box inner) {
  return outer.left <= inner.left && inner.right <= outer.right && outer.top <= inner.top &&
         inner.bottom <= outer.bottom;
}

static inline double box_squared_gap(Box box, Vec point) {
  Vec gap = {greater(0, greater(box.left - point.x, point.x - box.right)),
             greater(0, greater(box.top - point.y, point.y - box.bottom))};
  return vec_dot(gap, gap);
}

static inline Box box_around(const Vec *points, size_t count) {
  Box box = BOX_EMPTY;
  for (size_t i = 0; i < count; i++) box = box_with(box, points[i]);
  return box;
}

static inline Box box_around_boxes(const Box *boxes, size_t count) {
  Box all = BOX_EMPTY;
  for (size_t i = 0; i < count; i++) all = box_union(all, boxes[i]);
  return all;
}

// The centre of a cell, when a box is cut into `side` rows of `side`, numbered row by row.
static inline Vec box_cell_center(Box box, int side, int cell) {
  int row = cell / side;
  return (Vec){lerp(box.left, box.right, (cell % side + 0.5) / side),
               lerp(box.top, box.bottom, (row + 0.5) / side)};
}

// x' = xx x + xy y + dx, and y' = yx x + yy y + dy.
typedef struct {
  double xx, yx, xy, yy, dx, dy;
} Matrix;

#define MATRIX_IDENTITY ((Matrix){1, 0, 0, 1, 0, 0})

static inline Vec matrix_apply(const Matrix *m, Vec p) {
  return (Vec){m->xx * p.x + m->xy * p.y + m->dx, m->yx * p.x + m->yy * p.y + m->dy};
}

static inline Matrix matrix_then(Matrix first, Matrix second) {
  Vec origin = matrix_apply(&second, (Vec){first.dx, first.dy});
  return (Matrix){second.xx * first.xx + second.xy * first.yx,
                  second.yx * first.xx + second.yy * first.yx,
                  second.xx * first.xy + second.xy * first.yy,
                  second.yx * first.xy + second.yy * first.yy,
                  origin.x,
                  origin.y};
}

static inline bool matrix_equal(const Matrix *a, const Matrix *b) {
  return a->xx == b->xx && a->yx == b->yx && a->xy == b->xy && a->yy == b->yy && a->dx == b->dx &&
         a->dy == b->dy;
}

static inline double matrix_determinant(const Matrix *m) {
  return m->xx * m->yy - m->xy * m->yx;
}

static inline Matrix matrix_inverse(const Matrix *m) {
  double determinant = matrix_determinant(m);
  Matrix inverse = {
      m->yy / determinant, -m->yx / determinant, -m->xy / determinant, m->xx / determinant, 0, 0};
  return matrix_then((Matrix){1, 0, 0, 1, -m->dx, -m->dy}, inverse);
}

// Scales and then turns about a point.
static inline Matrix matrix_about(Vec about, Vec scale, double degrees) {
  Vec turn = degrees == 0 ? (Vec){1, 0} : vec_heading(degrees);
  Matrix placed = {scale.x * turn.x, scale.x * turn.y, -scale.y * turn.y,
                   scale.y * turn.x, about.x,          about.y};
  return matrix_then((Matrix){1, 0, 0, 1, -about.x, -about.y}, placed);
}

// The most that the map lengthens any line.
static inline double matrix_stretch(const Matrix *m) {
  return (vec_length((Vec){m->xx + m->yy, m->yx - m->xy}) +
          vec_length((Vec){m->xx - m->yy, m->yx + m->xy})) /
         2;
}

static inline Box matrix_apply_box(const Matrix *m, Box box) {
  if (box_is_empty(box)) return box;
  Box one = box_between(matrix_apply(m, (Vec){box.left, box.top}),
                        matrix_apply(m, (Vec){box.right, box.bottom}));
  return box_union(one, box_between(matrix_apply(m, (Vec){box.right, box.top}),
                                    matrix_apply(m, (Vec){box.left, box.bottom})));
}

// Scales one box evenly to lie centred within another.
static inline Matrix matrix_fitting(Box from, Box to) {
  double scale = lesser(box_width(to) / box_width(from), box_height(to) / box_height(from));
  Vec shift = vec_step(box_center(to), box_center(from), -scale);
  return (Matrix){scale, 0, 0, scale, shift.x, shift.y};
}
