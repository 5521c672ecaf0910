#include "geom/course.h"

#include "geom/curve.h"

enum { STRETCHES = 64 };

// Walks along a curve until `distance` is used up. Returns the length walked and sets `reached`.
static double walk_curve(const Vec p[4], double distance, double *reached) {
  double walked = 0;
  Vec at = p[0];
  for (int i = 0; i < STRETCHES; i++) {
    Vec middle = curve_point(p, (i + 0.5) / STRETCHES),
        next = curve_point(p, (i + 1.0) / STRETCHES);
    // Huygens's rule, which takes an arc's length from its chord and its half chords.
    double step =
        (4 * (vec_distance(at, middle) + vec_distance(middle, next)) - vec_distance(at, next)) / 3;
    if (walked + step > distance) {
      *reached = (i + (distance - walked) / step) / STRETCHES;
      return distance;
    }
    walked += step;
    at = next;
  }
  *reached = 1;
  return walked;
}

void course_measure(Course *course, const Shapes *shapes, const Contour *contour) {
  const Vec *points = contour_points(shapes, contour);
  course->legs.count = 0;
  course->length = 0;
  for (uint32_t i = 0; i < contour_edges(contour); i++) {
    Vec next = points[(i + 1) % contour->count];
    Leg leg = {
        {points[i], points[i], next, next}, false, course->length, vec_distance(points[i], next)};
    if (contour->curved && shapes_curve_at(shapes, contour->first + i)) {
      memcpy(leg.p, points + i, sizeof leg.p);
      leg.curved = true;
      leg.length = walk_curve(leg.p, INFINITY, &(double){0});
      i += 2;
    }
    if (leg.length > 1e-12) array_push(&course->legs, leg);
    if (leg.length > 1e-12) course->length += leg.length;
  }
}

Vec leg_direction(const Leg *leg, bool at_end) {
  Vec along = {0, 0};
  for (int i = 1; i < 4 && vec_length(along) <= 1e-9 * leg->length; i++)
    along = at_end ? vec_sub(leg->p[3], leg->p[3 - i]) : vec_sub(leg->p[i], leg->p[0]);
  return vec_unit(along);
}

static const Leg *leg_at(const Course *course, double distance, bool arriving) {
  const Leg *leg = course->legs.at;
  for (size_t count = course->legs.count; count > 1; count -= count / 2)
    if (arriving ? leg[count / 2].start < distance : leg[count / 2].start <= distance)
      leg += count / 2;
  return leg;
}

static double leg_parameter(const Leg *leg, double distance) {
  if (distance >= leg->start + leg->length) return 1;
  double t = clamp((distance - leg->start) / leg->length, 0, 1);
  if (leg->curved && t > 0) walk_curve(leg->p, distance - leg->start, &t);
  return t;
}

// The curve's polar form. Its values at (a, a, a), (a, a, b) and so on are the part from a to b.
static Vec blossom(const Vec p[4], double a, double b, double c) {
  Vec middle = vec_lerp(p[1], p[2], a);
  return vec_lerp(vec_lerp(vec_lerp(p[0], p[1], a), middle, b),
                  vec_lerp(middle, vec_lerp(p[2], p[3], a), b), c);
}

static Vec leg_point(const Leg *leg, double t) {
  if (t == 1) return leg->p[3];
  return leg->curved ? curve_point(leg->p, t) : vec_lerp(leg->p[0], leg->p[3], t);
}

Vec course_point(const Course *course, double distance, bool arriving, Vec *direction) {
  const Leg *leg = leg_at(course, distance, arriving);
  double t = leg_parameter(leg, distance);
  if (direction)
    *direction = leg->curved && t > 0 && t < 1
                     ? vec_unit(vec_sub(blossom(leg->p, t, t, 1), blossom(leg->p, t, t, 0)))
                     : leg_direction(leg, t == 1);
  return leg_point(leg, t);
}

void course_follow(const Course *course, double from, double to, Shapes *out) {
  const Leg *last = leg_at(course, to, true);
  for (const Leg *leg = leg_at(course, from, false); leg <= last; leg++) {
    double a = leg_parameter(leg, from), b = leg_parameter(leg, to);
    if (b - a < 1e-12) continue;
    if (leg->curved)
      shapes_curve_to(out, blossom(leg->p, a, a, b), blossom(leg->p, a, b, b), leg_point(leg, b));
    else
      shapes_line_to(out, leg_point(leg, b));
  }
}
