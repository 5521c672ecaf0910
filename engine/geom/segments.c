#include "geom/segments.h"

Shapes *shapes_segments(PointColumns from, PointColumns to) {
  Shapes *lines = shapes_new();
  lines->tidy = true;
  for (size_t i = 0; i < from.xs->count; i++) {
    Vec ends[] = {{from.xs->at[i], from.ys->at[i]}, {to.xs->at[i], to.ys->at[i]}};
    if (!isnan(ends[0].x + ends[0].y + ends[1].x + ends[1].y))
      shapes_add_points(lines, ends, COUNT_OF(ends), false);
    shapes_end_item(lines);
  }
  return lines;
}
