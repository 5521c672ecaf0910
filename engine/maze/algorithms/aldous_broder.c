// Aldous and Broder's algorithm: walk at random, and open the way into each cell on first reaching
// it. Every possible maze is equally likely, but the last cells take long to find.
#include "maze/carver.h"

INLINE void stroll(Carver *carver) {
  for (uint32_t cursor = 0, node; (node = carver_next_island(carver, &cursor)) != NONE;) {
    Indices island = graph_island(carver->graph, node);
    for (size_t left = island.count - 1; left > 0;) {
      uint32_t side = carver_pick_side(carver, node, NODE_ABSENT, 0),
               next = graph_across(&carver->graph, node, side);
      if (carver_is_fresh(carver, next)) {
        carver_link(carver, node, side);
        left--;
      }
      node = next;
    }
    array_free(&island);
  }
}

DEFINE_ALGORITHM(carve_aldous_broder, stroll)
