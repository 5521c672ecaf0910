#include "maze/search.h"

static uint32_t *unanswered(const Graph *graph) {
  uint32_t *table = memory_resize(NULL, graph->node_count, sizeof(uint32_t));
  return memset(table, 0xff, graph->node_count * sizeof(uint32_t));
}

// Spreads from the queued nodes, each neighbour getting its finder's value plus `rise`. Given a
// layout, it spreads through walls.
static void spread(const Graph *graph, const Layout *ignoring_walls, uint32_t *table,
                   Indices *queue, uint32_t rise) {
  for (size_t at = 0; at < queue->count; at++) {
    uint32_t node = queue->at[at];
    for (uint32_t side = 0; side < graph_sides(graph, node); side++) {
      uint32_t next = ignoring_walls ? ignoring_walls->beyond(ignoring_walls, node, side)
                                     : graph_follow(graph, node, side);
      if (next == NONE || table[next] != NONE || !graph_has(graph, next)) continue;
      table[next] = table[node] + rise;
      array_push(queue, next);
    }
  }
}

uint32_t *search_distances(const Graph *graph, const uint32_t *sources, size_t count) {
  uint32_t *distances = unanswered(graph);
  Indices queue = {0};
  for (size_t i = 0; i < count; i++) {
    if (sources[i] == NONE) continue;
    distances[sources[i]] = 0;
    array_push(&queue, sources[i]);
  }
  spread(graph, NULL, distances, &queue, 1);
  array_free(&queue);
  return distances;
}

uint32_t *search_pieces(const Graph *graph) {
  uint32_t *pieces = unanswered(graph);
  Indices queue = {0};
  for (uint32_t node = 0, count = 0; node < graph->node_count; node++) {
    if (pieces[node] != NONE || !graph_has(graph, node)) continue;
    pieces[node] = count++;
    queue.count = 0;
    array_push(&queue, node);
    spread(graph, NULL, pieces, &queue, 0);
  }
  array_free(&queue);
  return pieces;
}

uint32_t *search_rings(const Layout *layout) {
  const Graph *graph = &layout->graph;
  uint32_t *rings = unanswered(graph);
  Indices queue = {0};
  for (uint32_t node = 0; node < graph->node_count; node++) {
    if (!graph_has(graph, node) || !layout_is_on_border(layout, node)) continue;
    rings[node] = 0;
    array_push(&queue, node);
  }
  spread(graph, layout, rings, &queue, 1);
  array_free(&queue);
  return rings;
}

Indices search_route(const Graph *graph, uint32_t from, uint32_t to) {
  Indices route = {0};
  if (from == NONE) return route;
  uint32_t *distances = search_distances(graph, &to, 1);
  for (uint32_t node = from; distances[from] != NONE;) {
    array_push(&route, node);
    if (node == to) break;
    uint32_t next = NONE;
    for (uint32_t side = 0; next == NONE || distances[next] != distances[node] - 1; side++)
      next = graph_follow(graph, node, side);
    node = next;
  }
  memory_free(distances);
  return route;
}

uint32_t search_farthest(const Graph *graph, uint32_t from, const Layout *on_border_of) {
  uint32_t *distances = search_distances(graph, &from, 1);
  uint32_t farthest = from;
  for (uint32_t node = 0; node < graph->node_count; node++)
    if (distances[node] != NONE && distances[node] > distances[farthest] &&
        (!on_border_of || layout_is_on_border(on_border_of, node)))
      farthest = node;
  memory_free(distances);
  return farthest;
}

uint32_t search_largest_piece(const Graph *graph) {
  uint32_t *pieces = search_pieces(graph);
  uint32_t *sizes = NEW(uint32_t, graph->node_count);
  uint32_t best = NONE;
  for (uint32_t node = 0; node < graph->node_count; node++) {
    if (pieces[node] == NONE) continue;
    sizes[pieces[node]]++;
    if (best == NONE || sizes[pieces[node]] > sizes[pieces[best]]) best = node;
  }
  memory_free(sizes);
  memory_free(pieces);
  return best;
}
