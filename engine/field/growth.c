#include "field/growth_step.h"
#include "geom/clear_corners.h"
#include "geom/crossing.h"
#include "geom/curve.h"
#include "geom/measure.h"
#include "geom/overlay.h"

// Any step can be made again from the last snapshot before it.
enum { MOST_SNAPSHOTS = 32, QUIET_STEPS = 40 };

// A share of the spacing. Shorter edges of the first lines are left out, which may cut a corner by
// as much.
static const double LEAST_EDGE = 0.25;

struct Growth {
  Object object;
  GrowthSpec spec;
  long steps, gap; // The snapshots are `gap` steps apart.
  ARRAY(Shapes *) snapshots;
  Shapes *last;
};

static void destroy(void *object) {
  Growth *growth = object;
  for (size_t i = 0; i < growth->snapshots.count; i++) object_drop(growth->snapshots.at[i]);
  array_free(&growth->snapshots);
  object_drop(growth->last);
  object_drop(growth->spec.within);
  object_drop(growth->spec.spacing.field);
}

const ObjectType GROWTH_TYPE = {"growth", destroy};

static double spacing_at(const GrowthSpec *spec, Vec point) {
  double spacing = per_place(spec->spacing, point);
  return spacing > 0 ? spacing : spec->spacing.constant;
}

static double expected_points(const GrowthSpec *spec) {
  enum { SIDE = 48 };
  const Region *within = shapes_region(spec->within);
  Box box = within->bounds;
  double sum = 0;
  for (int i = 0; i < SIDE * SIDE; i++) {
    Vec point = box_cell_center(box, SIDE, i);
    double spacing = spacing_at(spec, point);
    if (region_contains(within, point)) sum += 1 / (GROWTH_EDGE * spacing * spacing);
  }
  return sum * box_width(box) * box_height(box) / (SIDE * SIDE);
}

// Leaves out points that crowd each other, and adds some to long edges.
static void add_evened(const GrowthSpec *spec, double least_edge, const Points *points,
                       bool is_closed, Shapes *out) {
  Vec from = points->at[0];
  shapes_move_to(out, from);
  size_t edges = points->count - !is_closed;
  double least = lesser(least_edge * spacing_at(spec, from),
                        box_size(box_around(points->at, points->count)) / 4);
  for (size_t i = 1; i <= edges && out->points.count <= GROWTH_MOST_POINTS; i++) {
    Vec to = points->at[i % points->count];
    double length = vec_distance(from, to);
    if (length == 0 || (length < least && i < edges)) continue;
    double parts = lesser(ceil(length / (GROWTH_LONGEST_EDGE * spacing_at(spec, from))), 1e6);
    for (int part = 1; part < parts; part++) shapes_line_to(out, vec_lerp(from, to, part / parts));
    if (!is_closed || i < edges) shapes_line_to(out, from = to);
  }
  if (is_closed) shapes_close(out);
}

static Shapes *evened_lines(const GrowthSpec *spec, double least_edge) {
  Shapes *lines = shapes_new();
  Points points = {0};
  for (size_t item = 0; item < shapes_count(spec->from); item++) {
    FOR_CONTOURS (contour, spec->from, item) {
      contour_flatten(spec->from, contour, &points);
      if (box_size(box_around(points.at, points.count)) > 0)
        add_evened(spec, least_edge, &points, contour->closed, lines);
    }
    shapes_end_item(lines);
  }
  array_free(&points);
  return lines;
}

// Lines that only touch do not count. The points at which they do stay where they are.
static bool check_apart(const Shapes *lines, Error *error) {
  Region *all = region_of_contours(lines, false);
  Vec at = {0};
  bool crosses = edges_cross(all, false, &at);
  object_drop(all);
  return !crosses || fail(error,
                          "the lines of 'from' cross near %.4g, %.4g; move them apart, or join "
                          "overlapping shapes with :merge()",
                          at.x, at.y);
}

static bool check_start(const GrowthSpec *spec, const Shapes *lines, Error *error) {
  const Region *within = shapes_region(spec->within);
  if (!lines->points.count)
    return fail(error, "'from' has no line to grow; give a line or a shape");
  for (size_t i = 0; i < lines->points.count; i++) {
    Vec at = lines->points.at[i];
    if (!region_contains(within, at) && !region_is_near(within, at, 0.1 * spacing_at(spec, at)))
      return fail(
          error,
          "'from' leaves 'within' at %.4g, %.4g; move it inside, or cut it with :intersect()", at.x,
          at.y);
  }
  return check_apart(lines, error);
}

// In a narrow place, cutting a corner could make the lines cross or leave the area. Then less is
// cut.
static Shapes *first_lines(const GrowthSpec *spec) {
  for (int halvings = 0; halvings < 6; halvings++) {
    Shapes *lines = evened_lines(spec, ldexp(LEAST_EDGE, -halvings));
    if (lines->points.count > GROWTH_MOST_POINTS || check_start(spec, lines, &(Error){0}))
      return lines;
    object_drop(lines);
  }
  return evened_lines(spec, 0);
}

static bool check_count(double points, Error *error) {
  return points <= GROWTH_MOST_POINTS ||
         fail(error,
              "that growth would have over %d points, which is the limit; make 'spacing' larger",
              GROWTH_MOST_POINTS);
}

static void take_snapshot(Growth *growth) {
  if (growth->steps % growth->gap) return;
  array_push(&growth->snapshots, object_keep(growth->last));
  if (growth->snapshots.count <= MOST_SNAPSHOTS) return;
  for (size_t i = 0; i < growth->snapshots.count; i++)
    if (i % 2)
      object_drop(growth->snapshots.at[i]);
    else
      growth->snapshots.at[i / 2] = growth->snapshots.at[i];
  growth->snapshots.count = MOST_SNAPSHOTS / 2 + 1;
  growth->gap *= 2;
}

static void replace_by_next(const GrowthSpec *spec, Shapes **lines, long step) {
  Shapes *next = growth_step(spec, *lines, step);
  object_drop(*lines);
  *lines = next;
}

Growth *growth_run(const GrowthSpec *spec, Error *error) {
  if (!shapes_region(spec->within)->has_area) {
    fail(error, "'within' has no area; give a closed shape");
    return NULL;
  }
  if (!check_count(expected_points(spec), error)) return NULL;
  Growth *growth = object_new(&GROWTH_TYPE, sizeof(Growth));
  growth->spec = *spec;
  object_keep(spec->within);
  object_keep(spec->spacing.field);
  growth->gap = 1;
  growth->last = first_lines(spec);
  bool ok = check_count((double)growth->last->points.count, error) &&
            check_start(spec, growth->last, error);
  for (size_t earlier = 0; ok; growth->steps++) {
    take_snapshot(growth);
    size_t count = growth->last->points.count;
    if (growth->steps == spec->steps) break;
    // It is full when it gains less than a single front that is still advancing would.
    if (spec->steps < 0 && growth->steps % QUIET_STEPS == 0) {
      if (earlier && (double)(count - earlier) < 0.12 * sqrt((double)count)) break;
      earlier = count;
    }
    replace_by_next(spec, &growth->last, growth->steps);
    ok = check_count((double)count / 1.5, error);
  }
  if (!ok) object_drop(growth);
  return ok ? growth : NULL;
}

long growth_steps(const Growth *growth) {
  return growth->steps;
}

Shapes *growth_lines(const Growth *growth, long step) {
  bool is_last = step >= growth->steps;
  Shapes *lines = object_keep(is_last ? growth->last : growth->snapshots.at[step / growth->gap]);
  for (long done = step - step % growth->gap; !is_last && done < step; done++)
    replace_by_next(&growth->spec, &lines, done);
  Shapes *clear = lines_with_clear_corners(lines);
  object_drop(lines);
  return clear;
}

// The point of a grid over one outline that lies in it, and farthest from any wall.
static Vec deepest_in(const Region *within, const Points *outline, double *depth) {
  enum { SIDE = 15 };
  Box box = box_around(outline->at, outline->count);
  Vec deepest = {0}, nearest = {0};
  for (int i = 0; i < SIDE * SIDE; i++) {
    Vec point = box_cell_center(box, SIDE, i);
    double own = region_contains(within, point) ? region_nearest(within, point, &nearest) : 0;
    // Of points that are as deep, the one nearer the middle fills the area sooner.
    own -= 1e-6 * vec_distance(point, box_center(box));
    if (own > *depth && ring_winding(outline->at, outline->count, point))
      *depth = own, deepest = point;
  }
  return deepest;
}

Shapes *growth_rings(const Shapes *within, double radius) {
  const Region *region = shapes_region(within);
  const Shapes *pieces = shapes_merged(within);
  Shapes *rings = shapes_new();
  Points outline = {0}, centers = {0};
  for (size_t i = 0; i < pieces->contours.count; i++) {
    contour_flatten(pieces, &pieces->contours.at[i], &outline);
    double depth = 0;
    if (!pieces->contours.at[i].closed || ring_signed_area(outline.at, outline.count) <= 0)
      continue;
    Vec center = deepest_in(region, &outline, &depth);
    // An island in another piece's hole may have been found from that piece already.
    for (size_t k = 0; k < centers.count; k++)
      if (vec_distance(center, centers.at[k]) < depth) depth = 0;
    if (depth < radius / 2) continue;
    array_push(&centers, center);
    shapes_add_ellipse(rings, center, vec_scale((Vec){1, 1}, lesser(radius, depth / 3)));
    shapes_end_item(rings);
  }
  array_free(&outline);
  array_free(&centers);
  return rings;
}
