#include "maze/bias.h"

float *bias_table(const Layout *layout, PerPlace bias) {
  if (!bias.field && bias.constant == 0) return NULL;
  float *table = NEW(float, layout->graph.node_count);
  for (uint32_t node = 0; node < layout->graph.node_count; node++) {
    if (!graph_has(&layout->graph, node)) continue;
    Vec center = bias.field ? layout->center(layout, node) : (Vec){0, 0};
    if (!isnan(center.x)) table[node] = (float)clamp(per_place(bias, center), -1, 1);
  }
  return table;
}

double bias_weight(const Layout *layout, const float *bias, uint32_t node, uint32_t side) {
  double across = side % 2 ? -1 : 1;
  if (!layout->graph.stride) {
    Vec here = layout->center(layout, node),
        there = layout->center(layout, graph_across(&layout->graph, node, side));
    // On a polar grid, across is round the ring.
    Vec axis = layout->is_polar
                   ? vec_right(vec_unit(vec_sub(vec_lerp(here, there, 0.5), layout->middle)))
               : layout->tangent ? layout->tangent(layout, node)
                                 : vec_heading(layout->angle);
    double along = vec_dot(vec_unit(vec_sub(there, here)), axis);
    across = 2 * along * along - 1;
  }
  return exp(2 * bias[node] * across);
}

uint32_t bias_pick(const Layout *layout, const float *bias, const uint8_t *flags, uint32_t node,
                   unsigned mask, unsigned wanted, double lot) {
  uint32_t chosen = NONE;
  double total = 0;
  for (uint32_t side = 0; side < graph_sides(&layout->graph, node); side++) {
    if ((flags[graph_across(&layout->graph, node, side)] & mask) != wanted) continue;
    // Each side takes over with its share so far, and the rest of the random value is reused for
    // the next.
    double weight = bias_weight(layout, bias, node, side), share = weight / (total + weight);
    total += weight;
    if (lot < share || chosen == NONE) chosen = side;
    lot = share == 1 ? lot : lot < share ? lot / share : (lot - share) / (1 - share);
  }
  return chosen;
}
