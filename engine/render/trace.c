#include "render/trace.h"

#include "geom/curve.h"

// Passes the contour on as it is, if cairo can take it so.
static bool trace_whole(const Tracer *tracer, const Shapes *shapes, const Contour *contour,
                        const Matrix *matrix, bool close) {
  const Vec *points = contour_points(shapes, contour);
  Box box = matrix_apply_box(matrix, box_around(points, contour->count));
  if (!box_holds(box_grown(tracer->view, TRACE_GUARD), box)) return false;
  Vec at = matrix_apply(matrix, points[0]);
  cairo_move_to(tracer->cr, at.x, at.y);
  if (contour->count == 1) cairo_line_to(tracer->cr, at.x, at.y);
  for (uint32_t i = 1; i < contour->count; i++) {
    at = matrix_apply(matrix, points[i]);
    if (!contour->curved || !shapes_curve_at(shapes, contour->first + i - 1)) {
      cairo_line_to(tracer->cr, at.x, at.y);
      continue;
    }
    Vec arriving = matrix_apply(matrix, points[++i]);
    Vec end = matrix_apply(matrix, points[++i]);
    cairo_curve_to(tracer->cr, at.x, at.y, arriving.x, arriving.y, end.x, end.y);
  }
  if (close) cairo_close_path(tracer->cr);
  return true;
}

// Chords cut off a part of what a curve encloses. This moves their inner corners out to make up.
static void keep_area(Vec *points, size_t count) {
  Vec before = points[0];
  for (size_t i = 1; i + 1 < count; i++) {
    Vec bend = vec_add(vec_sub(before, points[i]), vec_sub(points[i + 1], points[i]));
    before = points[i];
    points[i] = vec_step(before, bend, -(double)(count - 1) / (double)(count - 2) / 12);
  }
}

static void thin_out(Points *line) {
  static const double LEAST_STEP = 1.2;
  if (line->count < 12) return;
  size_t kept = 1;
  for (size_t i = 1; i < line->count; i++) {
    Vec step = vec_sub(line->at[i], line->at[kept - 1]);
    if (fabs(step.x) + fabs(step.y) >= LEAST_STEP || i + 1 == line->count)
      line->at[kept++] = line->at[i];
  }
  line->count = kept;
}

// Fills tracer->line with the contour on the device. A curve that misses `near` becomes its chord.
static void flatten(Tracer *tracer, const Shapes *shapes, const Contour *contour,
                    const Matrix *matrix, Box near) {
  const Vec *points = contour_points(shapes, contour);
  Points *line = &tracer->line;
  line->count = 0;
  array_push(line, matrix_apply(matrix, points[0]));
  for (uint32_t i = 1; i < contour->count; i++) {
    if (!contour->curved || !shapes_curve_at(shapes, contour->first + i - 1)) {
      array_push(line, matrix_apply(matrix, points[i]));
      continue;
    }
    Vec curve[4] = {array_last(line)};
    for (uint32_t k = 1; k < 4; k++) curve[k] = matrix_apply(matrix, points[i + k - 1]);
    Box hull = box_around(curve, 4);
    // A small dot needs a finer tolerance to keep its weight.
    size_t first = line->count - 1;
    if (box_touches(near, hull))
      curve_flatten(curve, clamp(box_size(hull) / 50, 0.002, 0.05) * (tracer->is_draft ? 4 : 1),
                    line);
    else
      array_push(line, curve[3]);
    keep_area(line->at + first, line->count - first);
    i += 2;
  }
  if (tracer->is_draft) thin_out(line);
}

// One pass of Sutherland and Hodgman's clipping: keeps where dot(point, outward) <= limit.
static void clip_ring(Tracer *tracer, Vec outward, double limit) {
  SWAP(tracer->line, tracer->spare);
  const Points *from = &tracer->spare;
  tracer->line.count = 0;
  for (size_t i = 0, before = from->count - 1; i < from->count; before = i++) {
    double was = vec_dot(from->at[before], outward) - limit;
    double now = vec_dot(from->at[i], outward) - limit;
    if ((was > 0) != (now > 0))
      array_push(&tracer->line, vec_lerp(from->at[before], from->at[i], was / (was - now)));
    if (now <= 0) array_push(&tracer->line, from->at[i]);
  }
}

static inline void count_edge(Tracer *tracer, Vec from, Vec to) {
  double slant = lesser(lesser(fabs(to.x - from.x), fabs(to.y - from.y)), box_height(tracer->view));
  tracer->tangle += slant > 4 ? slant : 0;
}

static void trace_ring(Tracer *tracer) {
  if (tracer->line.count == 0) return;
  for (size_t i = 1; i < tracer->line.count; i++)
    count_edge(tracer, tracer->line.at[i - 1], tracer->line.at[i]);
  cairo_new_sub_path(tracer->cr);
  for (size_t i = 0; i < tracer->line.count; i++)
    cairo_line_to(tracer->cr, tracer->line.at[i].x, tracer->line.at[i].y);
  cairo_close_path(tracer->cr);
}

void trace_area(Tracer *tracer, const Shapes *shapes, const Contour *contour,
                const Matrix *matrix) {
  if (tracer->keeps_curves && trace_whole(tracer, shapes, contour, matrix, true)) return;
  Box near = box_grown(tracer->view, 2);
  flatten(tracer, shapes, contour, matrix, near);
  Box box = box_around(tracer->line.at, tracer->line.count);
  if (!box_touches(box, near)) return;
  if (tracer->line.count > 32 || !box_holds(box_grown(near, TRACE_GUARD), box)) {
    if (box.top < near.top) clip_ring(tracer, (Vec){0, -1}, -near.top);
    if (box.bottom > near.bottom) clip_ring(tracer, (Vec){0, 1}, near.bottom);
    if (box.left < near.left) clip_ring(tracer, (Vec){-1, 0}, -near.left);
    if (box.right > near.right) clip_ring(tracer, (Vec){1, 0}, near.right);
  }
  trace_ring(tracer);
}

// Liang and Barsky's clipping. False when the segment misses the box.
static bool clip_segment(Vec *a, Vec *b, Box box) {
  Vec start = *a;
  Vec along = vec_sub(*b, start);
  double speeds[] = {-along.x, along.x, -along.y, along.y};
  double rooms[] = {start.x - box.left, box.right - start.x, start.y - box.top,
                    box.bottom - start.y};
  double enters = 0, leaves = 1;
  for (int side = 0; side < 4; side++) {
    if (speeds[side] < 0) enters = greater(enters, rooms[side] / speeds[side]);
    if (speeds[side] > 0) leaves = lesser(leaves, rooms[side] / speeds[side]);
  }
  if (enters > 0) *a = vec_step(start, along, enters);
  if (leaves < 1) *b = vec_step(start, along, leaves);
  return enters <= leaves;
}

// A line is broken only outside `near`, where the caps that this adds cannot be seen.
void trace_line(Tracer *tracer, const Shapes *shapes, const Contour *contour, const Matrix *matrix,
                double reach) {
  bool keeps = tracer->keeps_curves || (contour->curved && tracer->needs_tangents);
  if (keeps && trace_whole(tracer, shapes, contour, matrix, contour->closed)) return;
  Box near = box_grown(tracer->view, reach + 1);
  Box guard = box_grown(tracer->view, TRACE_GUARD);
  flatten(tracer, shapes, contour, matrix, near);
  const Vec *line = tracer->line.at;
  size_t count = tracer->line.count;
  size_t at = 0;
  while (contour->closed && at < count && box_holds(near, box_at(line[at]))) at++;
  if (at == count) {
    trace_ring(tracer);
    return;
  }
  bool drawing = false;
  for (size_t edges = count - (!contour->closed && count > 1); edges > 0; edges--) {
    Vec a = line[at];
    at = at + 1 < count ? at + 1 : 0;
    Vec b = line[at];
    Box box = box_between(a, b);
    bool whole = box_holds(guard, box);
    if (!box_touches(near, box) || (!whole && !clip_segment(&a, &b, near))) {
      drawing = false;
      continue;
    }
    if (!drawing) cairo_move_to(tracer->cr, a.x, a.y);
    cairo_line_to(tracer->cr, b.x, b.y);
    count_edge(tracer, a, b);
    drawing = box_holds(near, box_at(line[at]));
  }
}

void tracer_free(Tracer *tracer) {
  array_free(&tracer->line);
  array_free(&tracer->spare);
}
