// Eller's algorithm, row by row: join some neighbours that are not yet connected, then carry every
// piece down to the next row at least once. The last row joins all that is left.
#include "base/groups.h"
#include "maze/carver.h"

typedef struct {
  uint32_t row;        // That the rest is about.
  uint32_t cell, seen; // One of the piece's cells that could go down, and their count.
} Descent;

static void descend(Carver *carver, uint32_t *pieces, Descent *descents, uint32_t row) {
  const Graph *graph = &carver->graph;
  uint32_t first = graph_node_at(graph, 0, row), end = first + graph_cols(graph);
  for (uint32_t node = first; node < end; node++) {
    if (!graph_joins(graph, node, SOUTH)) continue;
    Descent *descent = &descents[groups_find(pieces, node)];
    if (descent->row != row + 1) *descent = (Descent){.row = row + 1};
    if (random_below(&carver->random, ++descent->seen) == 0) descent->cell = node;
  }
  for (uint32_t node = first; node < end; node++)
    if (graph_joins(graph, node, SOUTH) &&
        (descents[groups_find(pieces, node)].cell == node ||
         (!carver_goes_across(carver, node) && random_chance(&carver->random, 0.3))))
      groups_join(pieces, node, carver_link(carver, node, SOUTH));
}

void carve_eller(Carver *shared) {
  const Graph *graph = &shared->graph;
  uint32_t *pieces = groups_new(graph->node_count);
  Descent *descents = NEW(Descent, graph->node_count);
  for (uint32_t row = 0; row < graph_rows(graph); row++) {
    for (uint32_t col = 0, node = graph_node_at(graph, 0, row); col < graph_cols(graph);
         col++, node++)
      if (graph_joins(graph, node, EAST) &&
          (row + 1 == graph_rows(graph) || carver_goes_across(shared, node)) &&
          groups_join(pieces, node, node + 1))
        carver_link(shared, node, EAST);
    descend(shared, pieces, descents, row);
  }
  memory_free(descents);
  memory_free(pieces);
}
