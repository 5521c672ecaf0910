// The growing tree: keep a list of cells, and carve on from one of them. Always taking the newest
// gives the backtracker, and always a random one gives something like Prim's.
#include "maze/carver.h"

INLINE void grow(Carver *carver) {
  uint32_t *list = memory_resize(NULL, carver->layout->cell_count, sizeof(uint32_t));
  for (uint32_t cursor = 0, node; (node = carver_next_island(carver, &cursor)) != NONE;) {
    list[0] = node;
    for (size_t first = 0, end = 1; first < end;) {
      bool takes_newest = random_chance(&carver->random, carver->newest);
      size_t at = takes_newest ? end - 1 : first + random_below(&carver->random, end - first);
      uint32_t side = carver_pick_fresh(carver, list[at]);
      if (side != NONE)
        list[end++] = carver_link(carver, list[at], side);
      else if (takes_newest)
        end--;
      else
        list[at] = list[first++]; // The oldest fills the hole, so the newest stay in order.
    }
  }
  memory_free(list);
}

DEFINE_ALGORITHM(carve_growing_tree, grow)
