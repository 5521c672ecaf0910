// Prim's algorithm: take a random cell from those that border the maze, and join it on. It spreads
// like a stain, with many short dead ends.
#include "maze/carver.h"

INLINE void add_to_frontier(const Graph *graph, uint32_t node, Indices *frontier) {
  for (uint32_t side = 0; side < graph_sides(graph, node); side++) {
    uint32_t next = graph_across(graph, node, side);
    if (graph->flags[next] & (NODE_ABSENT | NODE_CARVED | NODE_MARKED)) continue;
    graph->flags[next] |= NODE_MARKED;
    array_push(frontier, next);
  }
}

INLINE void spread(Carver *carver) {
  const Graph *graph = &carver->graph;
  Indices frontier = {0};
  for (uint32_t cursor = 0, node; (node = carver_next_island(carver, &cursor)) != NONE;) {
    for (add_to_frontier(graph, node, &frontier); frontier.count;
         add_to_frontier(graph, node, &frontier)) {
      uint32_t *chosen = &frontier.at[random_below(&carver->random, frontier.count)];
      node = *chosen;
      *chosen = frontier.at[--frontier.count];
      uint32_t side = carver_pick_side(carver, node, NODE_CARVED, NODE_CARVED);
      carver_link(carver, graph_across(graph, node, side), graph_back(graph, node, side));
    }
  }
  array_free(&frontier);
}

DEFINE_ALGORITHM(carve_prim, spread)
