#include "crack/gaps.h"

#include "geom/stroke.h"

// In widths: how long a free end takes to close, and an attached one to narrow.
static const double CLOSING = 45, NARROWING = 6;

// Turns widths into half widths, and shapes the end.
static void shape_end(const Strands *strands, size_t index, const Points *points, Numbers *widths) {
  const Crack *crack = &strands->graph->cracks.at[index];
  bool attached =
      crack->attached &&
      strands->first_segment[index + 1] - strands->first_segment[index] == crack->segment_count;
  double length = 0, left = 0;
  for (size_t i = 1; i < points->count; i++)
    length += vec_distance(points->at[i - 1], points->at[i]);
  double run = lesser(length, crack->width * (attached ? NARROWING : CLOSING));
  double last = attached ? crack->end_width : 0;
  for (size_t i = points->count; i-- > 0;) {
    double share = clamp(left / run, 0, 1), width = widths->at[i];
    widths->at[i] = lerp(lesser(last, width), width, share * (2 - share)) / 2;
    if (i) left += vec_distance(points->at[i - 1], points->at[i]);
  }
}

Shapes *strands_gaps(const Strands *strands) {
  Shapes *gaps = shapes_new();
  Points points = {0};
  Numbers widths = {0};
  for (size_t crack = 0; crack < strands->crack_count; crack++) {
    strands_trace(strands, crack, &points, &widths);
    shape_end(strands, crack, &points, &widths);
    stroke_add_line(gaps, points.at, widths.at, points.count, false,
                    &(Stroke){.cap = CAP_ROUND, .join = JOIN_ROUND});
    shapes_end_item(gaps);
  }
  array_free(&points);
  array_free(&widths);
  return gaps;
}
