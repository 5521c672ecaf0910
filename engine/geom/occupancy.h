// Roughly where a set of boxes lies: a bit for each square of a coarse grid that one touches.
#pragma once

#include "geom/vec.h"

enum { OCCUPANCY_SIDE = 64 };

typedef struct {
  Vec corner, scale;
  uint64_t rows[OCCUPANCY_SIDE];
} Occupancy;

Occupancy occupancy_of(const Box *boxes, size_t count);

static inline int occupancy_square(double offset, double scale) {
  return (int)clamp(offset * scale, 0, OCCUPANCY_SIDE - 1);
}

typedef struct {
  int top, bottom;
  uint64_t columns;
} OccupancySpan;

static inline OccupancySpan occupancy_span(const Occupancy *grid, Box box) {
  int left = occupancy_square(box.left - grid->corner.x, grid->scale.x),
      right = occupancy_square(box.right - grid->corner.x, grid->scale.x);
  return (OccupancySpan){occupancy_square(box.top - grid->corner.y, grid->scale.y),
                         occupancy_square(box.bottom - grid->corner.y, grid->scale.y),
                         (2ULL << right) - (1ULL << left)};
}

// False only if the box touches none of the set.
static inline bool occupancy_touches(const Occupancy *grid, Box box) {
  OccupancySpan span = occupancy_span(grid, box);
  uint64_t used = 0;
  for (int row = span.top; row <= span.bottom; row++) used |= grid->rows[row];
  return used & span.columns;
}
