#include "geom/curve.h"

enum { MAX_PIECES = 4096 };

Vec curve_point(const Vec curve[4], double t) {
  Vec middle = vec_lerp(curve[1], curve[2], t);
  return vec_lerp(vec_lerp(vec_lerp(curve[0], curve[1], t), middle, t),
                  vec_lerp(middle, vec_lerp(curve[2], curve[3], t), t), t);
}

// Wang's bound: n even steps stray by at most 3/4 of the largest second difference over n squared.
void curve_flatten(const Vec curve[4], double tolerance, Points *out) {
  double bend = greater(vec_distance(vec_sub(curve[1], curve[0]), vec_sub(curve[2], curve[1])),
                        vec_distance(vec_sub(curve[2], curve[1]), vec_sub(curve[3], curve[2])));
  int pieces = (int)clamp(ceil(sqrt(0.75 * bend / tolerance)), 1, MAX_PIECES);
  for (int i = 1; i < pieces; i++) array_push(out, curve_point(curve, (double)i / pieces));
  array_push(out, curve[3]);
}

double flatness_for(double size) {
  return greater(lesser(0.01, size * 1e-4), size * 1e-7);
}

void contour_flatten(const Shapes *shapes, const Contour *contour, Points *out) {
  const Vec *points = contour_points(shapes, contour);
  out->count = 0;
  if (!contour->curved) {
    array_append(out, points, contour->count);
    return;
  }
  double tolerance = flatness_for(box_size(box_around(points, contour->count)));
  array_push(out, points[0]);
  for (uint32_t i = 0; i + 1 < contour->count; i++) {
    if (shapes_curve_at(shapes, contour->first + i)) {
      curve_flatten(points + i, tolerance, out);
      i += 2;
    } else {
      array_push(out, points[i + 1]);
    }
  }
  if (contour->closed && vec_equal(array_last(out), out->at[0])) out->count--;
}

Shapes *shapes_flat(const Shapes *shapes) {
  if (!shapes->controls.count) return object_keep(shapes);
  Shapes *flat = shapes_new_like(shapes);
  Points line = {0};
  for (size_t item = 0; item < shapes_count(shapes); item++) {
    FOR_CONTOURS (contour, shapes, item) {
      contour_flatten(shapes, contour, &line);
      shapes_add_points(flat, line.at, line.count, contour->closed);
    }
    shapes_end_item(flat);
  }
  array_free(&line);
  return flat;
}

// A cubic for each eighth of a turn is true to four millionths of the radius.
void shapes_arc_to(Shapes *shapes, const Matrix *ellipse, double from, double sweep) {
  int pieces = (int)clamp(ceil(fabs(sweep) / 45 - 1e-9), 1, MAX_PIECES);
  Vec quarter = vec_heading(sweep / pieces / 4);
  double handle = 4.0 / 3 * quarter.y / quarter.x;
  Vec start = vec_heading(from);
  for (int i = 1; i <= pieces; i++) {
    Vec end = vec_heading(from + sweep * i / pieces);
    shapes_curve_to(shapes, matrix_apply(ellipse, vec_step(start, vec_right(start), handle)),
                    matrix_apply(ellipse, vec_step(end, vec_right(end), -handle)),
                    matrix_apply(ellipse, end));
    start = end;
  }
}

void shapes_add_rect(Shapes *shapes, Box box) {
  Vec corners[] = {
      {box.left, box.top}, {box.right, box.top}, {box.right, box.bottom}, {box.left, box.bottom}};
  shapes_add_points(shapes, corners, 4, true);
}

void shapes_add_ellipse(Shapes *shapes, Vec center, Vec radii) {
  shapes_move_to(shapes, (Vec){center.x + radii.x, center.y});
  shapes_arc_to(shapes, &(Matrix){radii.x, 0, 0, radii.y, center.x, center.y}, 0, 360);
  shapes_close(shapes);
}
