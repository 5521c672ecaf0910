#include "maze/graph.h"

Indices graph_island(Graph graph, uint32_t node) {
  Indices island = {0};
  array_push(&island, node);
  graph.flags[node] |= NODE_MARKED;
  for (size_t at = 0; at < island.count; at++) {
    for (uint32_t side = 0; side < graph_sides(&graph, island.at[at]); side++) {
      uint32_t next = graph_across(&graph, island.at[at], side);
      if (graph.flags[next] & (NODE_ABSENT | NODE_MARKED)) continue;
      graph.flags[next] |= NODE_MARKED;
      array_push(&island, next);
    }
  }
  return island;
}

void graph_tunnel(const Graph *graph, uint32_t node, uint32_t in, uint32_t out) {
  graph->flags[node] |= NODE_CROSSED;
  for (int end = 0; end < 2; end++) {
    uint32_t side = end ? out : in, mouth = graph_across(graph, node, side),
             back = graph_back(graph, node, side);
    graph_set_side(graph, mouth, back, true);
    if (!graph->stride)
      graph->open[graph->first_side[mouth] + back] = (uint8_t)(2 + (end ? in : out));
  }
}
