// The binary tree: every cell opens either north or east. Two unbroken corridors run along the top
// and the right.
#include "maze/carver.h"

void carve_binary_tree(Carver *shared) {
  const Graph *graph = &shared->graph;
  for (uint32_t node = 0; node < graph->node_count; node++) {
    if (!graph_has(graph, node)) continue;
    bool east = graph_joins(graph, node, EAST), north = graph_joins(graph, node, NORTH);
    if (east || north)
      carver_link(shared, node,
                  east && (!north || carver_goes_across(shared, node)) ? EAST : NORTH);
  }
}
