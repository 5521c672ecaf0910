// Each edge is split where it meets the outline, and each piece judged by its middle. Unlike an
// overlay, this keeps a line's direction and does not split it where it crosses itself.
#include "geom/cut.h"

#include "geom/curve.h"

static const double TOUCHING = 1e-9;

static int compare_numbers(const void *a, const void *b) {
  return ORDER(*(const double *)a, *(const double *)b);
}

bool cut_find_meetings(const Region *region, Vec from, Vec to, Numbers *shares) {
  shares->count = 0;
  BoxSearch search = box_search(region->tree, box_grown(box_between(from, to), TOUCHING));
  for (uint32_t i; (i = box_search_next(&search)) != NONE;) {
    const Edge *edge = &region->edges.at[i];
    double s = 0, t = 0;
    if (!edge->bounds_area) continue;
    if (segment_distance(from, to, edge->from) <= TOUCHING)
      array_push(shares, segment_project(from, to, edge->from));
    if (segment_distance(edge->from, edge->to, from) <= TOUCHING) array_push(shares, 0);
    if (lines_meet(from, to, edge->from, edge->to, &s, &t) && s >= 0 && s <= 1 && t >= 0 && t <= 1)
      array_push(shares, s);
  }
  array_sort(shares, compare_numbers);
  array_push(shares, 1);
  return shares->count > 1;
}

static bool covers(const Region *region, Vec point) {
  BoxSearch search = box_search(region->tree, box_grown(box_at(point), TOUCHING));
  for (uint32_t i; (i = box_search_next(&search)) != NONE;) {
    const Edge *edge = &region->edges.at[i];
    if (edge->bounds_area && segment_distance(edge->from, edge->to, point) <= TOUCHING) return true;
  }
  return region_contains(region, point);
}

// Returns whether any of the line was left out.
static bool add_kept_parts(Shapes *parts, const Points *line, const Region *region, bool inside) {
  Numbers shares = {0};
  bool drawing = false, known = false, kept = false, cut = false;
  for (size_t i = 1; i < line->count; i++) {
    Vec from = line->at[i - 1], to = line->at[i], at = from;
    bool touches = cut_find_meetings(region, from, to, &shares);
    for (size_t k = 0; k < shares.count; k++) {
      Vec next = shares.at[k] == 1 ? to : vec_lerp(from, to, shares.at[k]);
      if (vec_distance(at, next) <= TOUCHING) continue;
      if (touches || !known) kept = covers(region, vec_lerp(at, next, 0.5)) == inside;
      if (kept && !drawing) shapes_move_to(parts, at);
      if (kept && drawing && !vec_equal(at, from))
        array_last(&parts->points) = next; // It only touched the outline.
      else if (kept)
        shapes_line_to(parts, next);
      known = !touches;
      drawing = kept;
      cut |= !kept;
      at = next;
    }
  }
  array_free(&shares);
  return cut || (!parts->points.count && covers(region, line->at[0]) != inside);
}

void cut_contour(Shapes *out, const Shapes *shapes, const Contour *contour, const Region *region,
                 bool inside) {
  Points line = {0};
  contour_flatten(shapes, contour, &line);
  if (contour->closed) array_push(&line, line.at[0]);
  Shapes *parts = shapes_new();
  if (add_kept_parts(parts, &line, region, inside)) {
    shapes_end_item(parts);
    shapes_add_contours(out, parts, 0);
  } else {
    shapes_add_contour(out, shapes, contour);
  }
  object_drop(parts);
  array_free(&line);
}
