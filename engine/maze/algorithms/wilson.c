// Wilson's algorithm: from each fresh cell, walk at random until the maze is met, and carve that
// walk without its loops. Every possible maze is equally likely.
#include "maze/carver.h"

INLINE void erase_loops(Carver *carver) {
  const Graph *graph = &carver->graph;
  uint32_t *exits = NEW(uint32_t, graph->node_count); // Leaving a cell again forgets the loop.
  for (uint32_t cursor = 0, root; (root = carver_next_island(carver, &cursor)) != NONE;) {
    Indices island = graph_island(*graph, root);
    for (size_t i = 0; i < island.count; i++) {
      for (uint32_t node = island.at[i]; carver_is_fresh(carver, node);
           node = graph_across(graph, node, exits[node]))
        exits[node] = carver_pick_side(carver, node, NODE_ABSENT, 0);
      bool goes_on = carver_is_fresh(carver, island.at[i]);
      for (uint32_t node = island.at[i]; goes_on;) {
        goes_on = carver_is_fresh(carver, graph_across(graph, node, exits[node]));
        node = carver_link(carver, node, exits[node]);
      }
    }
    array_free(&island);
  }
  memory_free(exits);
}

DEFINE_ALGORITHM(carve_wilson, erase_loops)
