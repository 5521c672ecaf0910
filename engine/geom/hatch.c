// A scan conversion: each edge notes where it crosses the lines, and the crossings pair up.
#include "geom/hatch.h"

#include "geom/curve.h"
#include "geom/overlay.h"

static const double MOST_LINES = 1e7;

// The crossing's x is its place along a line, and its y the number of that line.
static int compare_crossings(const void *left, const void *right) {
  const Vec *a = left, *b = right;
  return a->y != b->y ? ORDER(a->y, b->y) : ORDER(a->x, b->x);
}

// False when there would be more than `room`.
static bool find_crossings(const Shapes *flat, size_t item, Vec along, double spacing, double room,
                           Points *crossings) {
  Matrix to_lines = {along.x, -along.y / spacing, along.y, along.x / spacing, 0, -0.5};
  FOR_CONTOURS (contour, flat, item) {
    const Vec *points = contour_points(flat, contour);
    for (uint32_t i = 0; contour->closed && i < contour->count; i++) {
      Vec a = matrix_apply(&to_lines, points[i]);
      Vec b = matrix_apply(&to_lines, points[(i + 1) % contour->count]);
      if (a.y > b.y) SWAP(a, b);
      if (!(b.y - a.y + (double)crossings->count < room && fabs(a.y) < 1e15)) return false;
      for (int64_t line = (int64_t)ceil(a.y); (double)line < b.y; line++)
        array_push(crossings,
                   (Vec){lerp(a.x, b.x, ((double)line - a.y) / (b.y - a.y)), (double)line});
    }
  }
  array_sort(crossings, compare_crossings);
  return true;
}

Shapes *shapes_hatched(const Shapes *shapes, PerItem spacing, PerItem angle, Error *error) {
  Shapes *tidy = shapes_tidied(shapes), *flat = shapes_flat(tidy), *out = shapes_new();
  Points crossings = {0};
  bool fits = true;
  out->tidy = true;
  for (size_t item = 0; item < shapes_count(flat) && fits; item++) {
    double gap = per_item(spacing, item), degrees = per_item(angle, item);
    Vec along = vec_heading(isnan(degrees) ? 0 : degrees);
    crossings.count = 0;
    if (gap > 0)
      fits = find_crossings(flat, item, along, gap, 2 * MOST_LINES - (double)out->points.count,
                            &crossings);
    for (size_t i = 0; fits && i + 1 < crossings.count; i += 2) {
      Vec from = crossings.at[i], to = crossings.at[i + 1];
      if (to.x - from.x < 1e-9) continue;
      shapes_move_to(out, vec_turn((Vec){from.x, (from.y + 0.5) * gap}, along));
      shapes_line_to(out, vec_turn((Vec){to.x, (to.y + 0.5) * gap}, along));
    }
    shapes_end_item(out);
  }
  array_free(&crossings);
  object_drop(flat);
  object_drop(tidy);
  if (fits) return out;
  object_drop(out);
  fail(error, "that would be over 10 million lines; make 'spacing' larger");
  return NULL;
}
