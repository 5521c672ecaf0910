#include "geom/occupancy.h"

Occupancy occupancy_of(const Box *boxes, size_t count) {
  Box all = box_around_boxes(boxes, count);
  Occupancy grid = {.corner = {all.left, all.top},
                    .scale = {OCCUPANCY_SIDE / greater(box_width(all), 1e-100),
                              OCCUPANCY_SIDE / greater(box_height(all), 1e-100)}};
  for (size_t i = 0; i < count; i++) {
    OccupancySpan span = occupancy_span(&grid, boxes[i]);
    for (int row = span.top; row <= span.bottom; row++) grid.rows[row] |= span.columns;
  }
  return grid;
}
