#include "geom/measure.h"

#include "geom/curve.h"

// Five-point Gauss-Legendre quadrature on 0..1. It is exact for a cubic's area and moments.
static const double GAUSS_AT[] = {0.046910077030668004, 0.23076534494715845, 0.5,
                                  0.76923465505284155, 0.953089922969332};
static const double GAUSS_WEIGHT[] = {0.11846344252809454, 0.23931433524968323, 0.28444444444444444,
                                      0.23931433524968323, 0.11846344252809454};

static Vec curve_velocity(const Vec curve[4], double t) {
  Vec middle = vec_sub(curve[2], curve[1]);
  return vec_scale(vec_lerp(vec_lerp(vec_sub(curve[1], curve[0]), middle, t),
                            vec_lerp(middle, vec_sub(curve[3], curve[2]), t), t),
                   3);
}

double ring_signed_area(const Vec *points, size_t count) {
  double twice = 0;
  for (size_t i = 1; i + 1 < count; i++)
    twice += vec_cross(vec_sub(points[i], points[0]), vec_sub(points[i + 1], points[0]));
  return twice / 2;
}

int ring_winding(const Vec *points, size_t count, Vec point) {
  int winding = 0;
  for (size_t i = 0, before = count - 1; i < count; before = i++)
    winding += edge_winding(points[before], points[i], point);
  return winding;
}

bool ring_is_surely_simple(const Vec *points, size_t count) {
  if (count < 3 || count > 64 || ring_signed_area(points, count) == 0) return false;
  for (size_t i = 0; i < count; i++) {
    for (size_t j = i + 2; j < count - (i == 0); j++) {
      Vec a = points[i], b = points[i + 1], c = points[j], d = points[(j + 1) % count];
      if (!box_touches(box_between(a, b), box_between(c, d))) continue;
      double s = 0, t = 0;
      if (!lines_meet(a, b, c, d, &s, &t)) {
        if (vec_cross(vec_sub(b, a), vec_sub(c, a)) == 0) return false;
      } else if (fabs(s - 0.5) < 0.5 + 1e-9 && fabs(t - 0.5) < 0.5 + 1e-9) {
        return false;
      }
    }
  }
  return true;
}

// An amount of area or length, and its first moment about some origin.
typedef struct {
  double amount;
  Vec moment;
} Mass;

static void add_mass(Mass *mass, double amount, Vec center) {
  mass->amount += amount;
  mass->moment = vec_step(mass->moment, center, amount);
}

// Sums the triangles that each piece of the outline makes with `origin`.
static void add_area(Mass *mass, const Shapes *shapes, const Contour *contour, Vec origin) {
  const Vec *points = contour_points(shapes, contour);
  for (uint32_t i = 0; i < contour->count; i++) {
    if (contour->curved && shapes_curve_at(shapes, contour->first + i)) {
      for (int k = 0; k < 5; k++) {
        Vec at = vec_sub(curve_point(points + i, GAUSS_AT[k]), origin);
        double swept = vec_cross(at, curve_velocity(points + i, GAUSS_AT[k])) / 2;
        add_mass(mass, GAUSS_WEIGHT[k] * swept, vec_scale(at, 2));
      }
      i += 2;
    } else {
      Vec a = vec_sub(points[i], origin);
      Vec b = vec_sub(points[i + 1 < contour->count ? i + 1 : 0], origin);
      add_mass(mass, vec_cross(a, b) / 2, vec_add(a, b));
    }
  }
}

static void add_length(Mass *mass, const Shapes *shapes, const Contour *contour, Vec origin) {
  enum { STRETCHES = 8 };
  const Vec *points = contour_points(shapes, contour);
  for (uint32_t i = 0; i < contour_edges(contour); i++) {
    if (contour->curved && shapes_curve_at(shapes, contour->first + i)) {
      for (int stretch = 0; stretch < STRETCHES; stretch++) {
        for (int k = 0; k < 5; k++) {
          double t = (stretch + GAUSS_AT[k]) / STRETCHES;
          add_mass(mass, GAUSS_WEIGHT[k] / STRETCHES * vec_length(curve_velocity(points + i, t)),
                   vec_sub(curve_point(points + i, t), origin));
        }
      }
      i += 2;
    } else {
      Vec next = points[i + 1 < contour->count ? i + 1 : 0];
      add_mass(mass, vec_distance(points[i], next),
               vec_sub(vec_lerp(points[i], next, 0.5), origin));
    }
  }
}

static Mass item_area_mass(const Shapes *shapes, size_t item, Vec origin) {
  Mass mass = {0};
  FOR_CONTOURS (contour, shapes, item)
    if (contour->closed) add_area(&mass, shapes, contour, origin);
  return mass;
}

static Vec item_start(const Shapes *shapes, size_t item) {
  return shapes->points.at[shapes->contours.at[shapes_first_contour(shapes, item)].first];
}

double item_signed_area(const Shapes *shapes, size_t item) {
  if (shapes_item_is_empty(shapes, item)) return 0;
  return item_area_mass(shapes, item, item_start(shapes, item)).amount;
}

bool item_has_contour(const Shapes *shapes, size_t item, bool closed) {
  FOR_CONTOURS (contour, shapes, item)
    if (contour->closed == closed) return true;
  return false;
}

double contour_length(const Shapes *shapes, const Contour *contour) {
  Mass mass = {0};
  add_length(&mass, shapes, contour, (Vec){0, 0});
  return mass.amount;
}

double item_length(const Shapes *shapes, size_t item) {
  double length = 0;
  FOR_CONTOURS (contour, shapes, item) length += contour_length(shapes, contour);
  return length;
}

Vec items_centroid(const Shapes *shapes, size_t first, size_t end) {
  while (first < end && shapes_item_is_empty(shapes, first)) first++;
  if (first == end) return (Vec){NAN, NAN};
  Vec origin = item_start(shapes, first);
  Mass mass = {0};
  for (size_t item = first; item < end; item++) {
    Mass area = item_area_mass(shapes, item, origin);
    mass.amount += 3 * fabs(area.amount); // add_area leaves out a third, to stay exact.
    mass.moment = vec_step(mass.moment, area.moment, area.amount < 0 ? -1 : 1);
  }
  if (mass.amount < 1e-18) {
    mass = (Mass){0};
    for (size_t item = first; item < end; item++)
      FOR_CONTOURS (contour, shapes, item) add_length(&mass, shapes, contour, origin);
  }
  if (mass.amount == 0)
    for (size_t item = first; item < end; item++)
      FOR_CONTOURS (contour, shapes, item)
        add_mass(&mass, 1, vec_sub(*contour_points(shapes, contour), origin));
  return (Vec){origin.x + mass.moment.x / mass.amount, origin.y + mass.moment.y / mass.amount};
}

// Adds the curve's points at which a t^2 + 2 b t + c, its speed along one axis, is zero.
static Box with_turning_points(Box box, const Vec curve[4], double p0, double p1, double p2,
                               double p3) {
  double a = p3 - 3 * p2 + 3 * p1 - p0;
  double b = p2 - 2 * p1 + p0;
  double c = p1 - p0;
  if (b * b < a * c) return box;
  double q = -(b + copysign(sqrt(b * b - a * c), b));
  double roots[] = {q / a, c / q};
  for (int i = 0; i < 2; i++)
    if (roots[i] > 1e-9 && roots[i] < 1 - 1e-9) box = box_with(box, curve_point(curve, roots[i]));
  return box;
}

Box item_bounds(const Shapes *shapes, size_t item) {
  Box box = BOX_EMPTY;
  FOR_CONTOURS (contour, shapes, item) {
    for (uint32_t i = 0; i < contour->count; i++) {
      const Vec *p = contour_points(shapes, contour) + i;
      box = box_with(box, *p);
      if (!contour->curved || !shapes_curve_at(shapes, contour->first + i)) continue;
      box = with_turning_points(box, p, p[0].x, p[1].x, p[2].x, p[3].x);
      box = with_turning_points(box, p, p[0].y, p[1].y, p[2].y, p[3].y);
      i += 2;
    }
  }
  return box;
}

Box shapes_bounds(const Shapes *shapes) {
  Box box = BOX_EMPTY;
  for (size_t item = 0; item < shapes_count(shapes); item++)
    box = box_union(box, item_bounds(shapes, item));
  return box;
}

bool item_contains(const Shapes *shapes, size_t item, Vec point) {
  const double touching = 1e-9;
  Points ring = {0};
  int winding = 0;
  bool on_outline = false;
  FOR_CONTOURS (contour, shapes, item) {
    Box hull = box_around(contour_points(shapes, contour), contour->count);
    if (!contour->closed || !box_touches(box_grown(hull, touching), box_at(point))) continue;
    contour_flatten(shapes, contour, &ring);
    winding += ring_winding(ring.at, ring.count, point);
    for (size_t i = 0; i < ring.count && !on_outline; i++)
      on_outline = segment_distance(ring.at[i], ring.at[(i + 1) % ring.count], point) <= touching;
  }
  array_free(&ring);
  return on_outline || winding != 0;
}
