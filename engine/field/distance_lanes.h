// Signed distances to a few edges.
#pragma once

#include "base/lanes.h"
#include "field/kernels.h"

static void lower_squares(const Edge *edge, const Samples *samples, size_t first, size_t end,
                          double *squares) {
  Vec from = edge->from, along = vec_sub(edge->to, from);
  double per_square = 1 / vec_dot(along, along);
  const double *xs = samples->x, *ys = samples->y;
  for (size_t i = first; i < end; i += LANES) {
    Lanes x = lanes_load(xs + i) - from.x, y = lanes_load(ys + i) - from.y;
    Lanes share = lanes_clamp((x * along.x + y * along.y) * per_square, 0, 1);
    x -= share * along.x;
    y -= share * along.y;
    lanes_store(squares + i, lanes_lesser(x * x + y * y, lanes_load(squares + i)));
  }
}

// What the edge adds to the winding number on the way from the anchor to each point.
static inline LaneMask crossings(const Edge *edge, Vec anchor, Lanes x, Lanes y) {
  Vec from = vec_sub(edge->from, anchor), to = vec_sub(edge->to, anchor),
      along = vec_sub(edge->to, edge->from);
  Lanes dx = x - anchor.x, dy = y - anchor.y;
  LaneMask between = (dx * from.y - dy * from.x > 0) ^ (dx * to.y - dy * to.x > 0);
  LaneMask on_right = along.x * (y - edge->from.y) - along.y * (x - edge->from.x) > 0;
  return between & (-on_right - (vec_cross(along, vec_sub(anchor, edge->from)) > 0));
}

void LANES_NAME(distances)(const NearEdges *near, const Samples *samples, size_t first, size_t end,
                           double *values) {
  for (size_t i = first; i < end; i += LANES) lanes_store(values + i, lanes_of(INFINITY));
  bool is_crossed = false;
  for (const Edge *edge = near->at; edge < near->at + near->count; edge++) {
    lower_squares(edge, samples, first, end, values);
    is_crossed |= edge->bounds_area && box_touches(near->box, box_between(edge->from, edge->to));
  }
  for (size_t i = first; i < end; i += LANES) {
    LaneMask winding = (LaneMask){0} + near->winding;
    for (const Edge *edge = near->at; is_crossed && edge < near->at + near->count; edge++)
      if (edge->bounds_area)
        winding +=
            crossings(edge, near->anchor, lanes_load(samples->x + i), lanes_load(samples->y + i));
    Lanes distance = lanes_sqrt(lanes_load(values + i));
    lanes_store(values + i, lanes_pick(winding != 0, -distance, distance));
  }
}

void LANES_NAME(radial_sample)(Vec center, double radius, const Vec *points, size_t count,
                               double *values) {
  size_t at = 0;
  for (; at + LANES <= count; at += LANES) {
    Complexes off = {0};
    _Pragma("GCC unroll 8") for (int i = 0; i < LANES; i++) {
      off.x[i] = points[at + (size_t)i].x;
      off.y[i] = points[at + (size_t)i].y;
    }
    Lanes distance = lanes_sqrt(complexes_norm((Complexes){center.x - off.x, center.y - off.y}));
    lanes_store(values + at, lanes_lesser(distance / radius, lanes_of(1)));
  }
  for (; at < count; at++) values[at] = lesser(vec_distance(center, points[at]) / radius, 1);
}
