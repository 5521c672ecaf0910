#include "maze/carver.h"

const Algorithm ALGORITHMS[] = {
    {"backtracker", carve_backtracker, false},
    {"wilson", carve_wilson, false},
    {"aldous_broder", carve_aldous_broder, false},
    {"kruskal", carve_kruskal, false},
    {"prim", carve_prim, false},
    {"hunt_and_kill", carve_hunt_and_kill, false},
    {"growing_tree", carve_growing_tree, false},
    {"eller", carve_eller, true},
    {"sidewinder", carve_sidewinder, true},
    {"binary_tree", carve_binary_tree, true},
    {"division", carve_division, true},
    {"fractal", carve_fractal, true},
    {"open", carve_open, false},
    {NULL, NULL, false},
};

void carver_reach_all(Carver *carver) {
  for (uint32_t cursor = 0; carver_next_island(carver, &cursor) != NONE;) continue;
}

bool carver_open_gap(Carver *carver, uint32_t node, uint32_t side, uint32_t count) {
  uint32_t step = side == EAST ? carver->graph.stride : 1,
           first = (uint32_t)random_below(&carver->random, count);
  for (uint32_t i = 0; i < count; i++) {
    uint32_t tried = node + (first + i) % count * step;
    if (!graph_joins(&carver->graph, tried, side)) continue;
    carver_link(carver, tried, side);
    return true;
  }
  return false;
}

void carver_edit(Carver *carver, MoveKind kind, uint32_t node, uint32_t side) {
  carver_log(carver, kind, node, side);
  if (kind == MOVE_TUNNEL)
    graph_tunnel(&carver->graph, node, side & 255, side >> 8);
  else
    graph_set_passage(&carver->graph, node, side, false);
  if (kind != MOVE_DROP) return;
  carver->graph.flags[node] = NODE_ABSENT;
  carver->carved--;
}

double carver_share(const Carver *carver, PerPlace share, uint32_t node) {
  return clamp(share.field ? per_place(share, carver->layout->center(carver->layout, node))
                           : share.constant,
               0, 1);
}
