// No inner walls at all: a flood from the start opens every side that it meets.
#include "maze/carver.h"

INLINE void flood(Carver *carver) {
  const Graph *graph = &carver->graph;
  uint32_t *queue = NEW(uint32_t, carver->layout->cell_count);
  for (uint32_t cursor = 0, node; (node = carver_next_island(carver, &cursor)) != NONE;) {
    queue[0] = node;
    for (size_t at = 0, count = 1; at < count; at++) {
      for (uint32_t side = 0; side < graph_sides(graph, queue[at]); side++) {
        uint32_t next = graph_across(graph, queue[at], side);
        if (!graph_has(graph, next) || graph_is_open(graph, queue[at], side)) continue;
        if (carver_is_fresh(carver, next)) queue[count++] = next;
        carver_open(carver, MOVE_LINK, queue[at], side);
      }
    }
  }
  memory_free(queue);
}

DEFINE_ALGORITHM(carve_open, flood)
