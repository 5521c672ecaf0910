#include "geom/spline.h"

// The handle at `at` toward `toward`. It is no longer than a third of either edge, so that a long
// straight edge beside a short one stays straight. It is zero at a corner.
static Vec handle_at(Vec behind, Vec at, Vec toward, double least_cosine) {
  Vec in = vec_sub(at, behind), out = vec_sub(toward, at);
  double before = vec_length(in), after = vec_length(out);
  if (before == 0 || after == 0 || vec_dot(in, out) < least_cosine * before * after)
    return (Vec){0, 0};
  // The tangent of the parabola through the three points.
  Vec tangent = vec_unit(vec_add(vec_scale(in, after / before), vec_scale(out, before / after)));
  return vec_scale(tangent, lesser(after, 2 * before) / 3);
}

Shapes *lines_splined(const Shapes *lines, double corner) {
  Shapes *curves = shapes_new_like(lines);
  double least_cosine = vec_heading(corner).x;
  for (size_t item = 0; item < shapes_count(lines); item++) {
    FOR_CONTOURS (line, lines, item) {
      const Vec *p = contour_points(lines, line);
      size_t last = line->count - 1;
      bool is_loop = last > 2 && vec_equal(p[0], p[last]);
      shapes_move_to(curves, p[0]);
      for (size_t i = 0; i < last; i++) {
        Vec before = p[i         ? i - 1
                       : is_loop ? last - 1
                                 : 0],
            after = p[i + 1 < last ? i + 2
                      : is_loop    ? 1
                                   : last];
        Vec leaving = handle_at(before, p[i], p[i + 1], least_cosine),
            arriving = handle_at(after, p[i + 1], p[i], least_cosine);
        if (vec_length(leaving) + vec_length(arriving) == 0)
          shapes_line_to(curves, p[i + 1]);
        else
          shapes_curve_to(curves, vec_add(p[i], leaving), vec_add(p[i + 1], arriving), p[i + 1]);
      }
    }
    shapes_end_item(curves);
  }
  return curves;
}
