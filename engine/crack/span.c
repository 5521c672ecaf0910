#include "crack/span.h"

void span_add(Span *span, Vec point, double width) {
  array_push(&span->points, point);
  array_push(&span->widths, width);
}

void span_free(Span *span) {
  array_free(&span->points);
  array_free(&span->widths);
}

// A point of the plan, or one `reach` beyond either end.
static Vec point_at(const Span *span, ptrdiff_t index, double reach) {
  const Vec *points = span->points.at;
  ptrdiff_t last = (ptrdiff_t)span->points.count - 1;
  if (index < 0) return vec_step(points[0], vec_unit(vec_sub(points[0], points[1])), reach);
  if (index > last)
    return vec_step(points[last], vec_unit(vec_sub(points[last], points[last - 1])), reach);
  return points[index];
}

// Follows the plan from `from`, moving `index` by `step` until the way to that point is shut.
static Hit follow(const CrackGraph *graph, const Span *span, Vec from, ptrdiff_t *index, int step,
                  double reach) {
  for (;; *index += step) {
    Vec to = point_at(span, *index, reach);
    Hit hit = crack_graph_cast(graph, from, to);
    if (hit.segment != NONE || *index < 0 || *index >= (ptrdiff_t)span->points.count) return hit;
    from = to;
  }
}

bool span_lay(CrackGraph *graph, const Span *span, double reach, uint8_t kind) {
  if (span->points.count < 2) return false;
  ptrdiff_t last = (ptrdiff_t)span->points.count - 1, before = (last - 1) / 2, after = before + 1;
  Vec middle = vec_lerp(span->points.at[before], span->points.at[after], 0.5);
  if (!region_contains(graph->region, middle)) return false;
  Hit start = follow(graph, span, middle, &before, -1, reach),
      end = follow(graph, span, middle, &after, 1, reach);
  if (start.segment == NONE || end.segment == NONE || start.distance == 0 || end.distance == 0 ||
      crack_graph_is_full(graph))
    return false;

  uint32_t one = graph->segments.at[start.segment].crack,
           other = graph->segments.at[end.segment].crack;
  Tip tip = tip_at(crack_graph_node_on(graph, start.segment, start.along),
                   one + 1 > other + 1 ? one : other,
                   0); // NONE + 1 is 0.
  tip.kind = kind;
  double widest = one == NONE ? INFINITY : graph->segments.at[start.segment].width;
  for (ptrdiff_t i = before + 1; i <= last + 1; i++, widest *= 1.3) {
    tip.width = lesser(widest, span->widths.at[i <= last ? i : last]);
    if (!crack_graph_advance(graph, &tip, point_at(span, i, reach))) break;
  }
  return tip.crack != NONE;
}
