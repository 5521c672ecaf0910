#include "geom/weld.h"

// Squares are much wider than the reach, so most points need look in only one. The odd offset
// keeps round numbers away from their sides.
static int64_t square_of(const Welder *welder, double coordinate) {
  return (int64_t)clamp(floor(coordinate / (64 * welder->reach) + 0.37), -0x1p62, 0x1p62);
}

uint32_t welder_add(Welder *welder, Vec point) {
  Box near = box_grown(box_at(point), welder->reach);
  for (int64_t y = square_of(welder, near.top); y <= square_of(welder, near.bottom); y++)
    for (int64_t x = square_of(welder, near.left); x <= square_of(welder, near.right); x++)
      for (uint32_t i = map_get(&welder->squares, map_pair((uint32_t)x, (uint32_t)y)); i != NONE;
           i = welder->next.at[i])
        if (box_holds(near, box_at(welder->points.at[i]))) return i;
  uint32_t index = (uint32_t)welder->points.count;
  uint64_t square =
      map_pair((uint32_t)square_of(welder, point.x), (uint32_t)square_of(welder, point.y));
  array_push(&welder->points, point);
  array_push(&welder->next, map_put(&welder->squares, square, index));
  return index;
}

void welder_free(Welder *welder) {
  array_free(&welder->points);
  array_free(&welder->next);
  map_free(&welder->squares);
}
