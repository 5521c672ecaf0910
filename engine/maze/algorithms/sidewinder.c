// The sidewinder: carve a run eastward, end it on the toss of a coin, and open one of its cells to
// the north. One unbroken corridor runs along the top.
#include "maze/carver.h"

void carve_sidewinder(Carver *shared) {
  const Graph *graph = &shared->graph;
  uint32_t exit = NONE, exits = 0; // One of the run's cells that could open north, and their count.
  for (uint32_t node = 0; node < graph->node_count; node++) {
    if (!graph_has(graph, node)) continue;
    if (graph_joins(graph, node, NORTH) && random_below(&shared->random, ++exits) == 0) exit = node;
    if (graph_joins(graph, node, EAST) && (exits == 0 || carver_goes_across(shared, node))) {
      carver_link(shared, node, EAST);
    } else if (exits) {
      carver_link(shared, exit, NORTH);
      exits = 0;
    }
  }
}
