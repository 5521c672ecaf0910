#include "maze/span.h"

#include "base/groups.h"
#include "base/sort.h"
#include "maze/symmetry.h"

// Each link waits for a random time, shorter for a greater weight.
static void order_by_bias(Carver *carver, Links *walls) {
  uint64_t *times = NEW(uint64_t, walls->count);
  for (size_t i = 0; i < walls->count; i++)
    times[i] =
        sort_key(-log(1 - random_unit(&carver->random)) /
                 bias_weight(carver->layout, carver->bias, walls->at[i].node, walls->at[i].side));
  uint32_t *order = sort_order(times, walls->count);
  Link *plain = memory_copy(walls->at, walls->count, sizeof(Link));
  for (size_t i = 0; i < walls->count; i++) walls->at[i] = plain[order[i]];
  memory_free(plain);
  memory_free(order);
  memory_free(times);
}

// Every side between two cells, once, in a random order that follows the bias.
static Links shuffled_walls(Carver *carver) {
  const Graph *graph = &carver->graph;
  Links walls = {0};
  for (uint32_t node = 0; node < graph->node_count; node++) {
    for (uint32_t side = 0; graph_has(graph, node) && side < graph_sides(graph, node); side++) {
      uint32_t next = graph_across(graph, node, side);
      if (next > node && graph_has(graph, next) && !graph_is_open(graph, node, side))
        array_push(&walls, (Link){node, side});
    }
  }
  if (carver->bias && walls.count) order_by_bias(carver, &walls);
  for (size_t i = walls.count; !carver->bias && i > 1; i--) {
    size_t other = random_below(&carver->random, i);
    SWAP(walls.at[i - 1], walls.at[other]);
  }
  return walls;
}

// Links that each join separate pieces may still close a loop together.
static bool closes_loop(const Graph *graph, uint32_t *pieces, const Link *orbit, size_t count) {
  uint32_t ends[2 * MOST_TURNS] = {0};
  for (size_t i = 0; i < 2 * count; i++)
    ends[i] =
        groups_find(pieces, i % 2 ? orbit[i / 2].node
                                  : graph_across(graph, orbit[i / 2].node, orbit[i / 2].side));
  for (size_t i = 0; i < 2 * count; i += 2) {
    if (ends[i] == ends[i + 1]) return true;
    for (size_t k = i + 2; k < 2 * count; k++)
      if (ends[k] == ends[i]) ends[k] = ends[i + 1];
  }
  return false;
}

// Which links may open. One that is its own image joins two copies, so it waits until each is
// whole.
typedef enum { WITHIN_COPIES, BETWEEN_COPIES, EVEN_LOOPS } Licence;

static void open_joining(Carver *carver, uint32_t *pieces, const Links *links, Licence licence) {
  const Graph *graph = &carver->graph;
  Link orbit[MOST_TURNS];
  for (size_t i = 0; i < links->count; i++) {
    Link link = links->at[i];
    if (i + 24 < links->count) {
      __builtin_prefetch(&pieces[links->at[i + 24].node]);
      __builtin_prefetch(&pieces[links->at[i + 24].node + graph->stride]);
      __builtin_prefetch(&pieces[pieces[links->at[i + 8].node]]);
      __builtin_prefetch(&pieces[pieces[links->at[i + 8].node + graph->stride]]);
      __builtin_prefetch(&graph->flags[links->at[i + 8].node]);
    }
    if (groups_find(pieces, link.node) ==
        groups_find(pieces, graph_across(graph, link.node, link.side)))
      continue;
    size_t count = symmetry_orbit(graph, carver->images, link, orbit);
    if (licence == WITHIN_COPIES && carver->images &&
        carver->images[link.node] == graph_across(graph, link.node, link.side))
      continue;
    if (count > 1 && licence != EVEN_LOOPS && closes_loop(graph, pieces, orbit, count)) continue;
    for (size_t k = 0; k < count; k++)
      if (!graph_is_open(graph, orbit[k].node, orbit[k].side))
        groups_join(pieces, orbit[k].node, carver_link(carver, orbit[k].node, orbit[k].side));
  }
}

void span_islands(Carver *carver, const Links *first) {
  const Graph *graph = &carver->graph;
  uint32_t *pieces = groups_new(graph->node_count);
  for (uint32_t node = 0; carver->carved && node < graph->node_count; node++)
    for (uint32_t side = 0; graph_has(graph, node) && side < graph_sides(graph, node); side++)
      if (graph_is_open(graph, node, side))
        groups_join(pieces, node, graph_follow(graph, node, side));
  open_joining(carver, pieces, first, WITHIN_COPIES);
  Links walls = shuffled_walls(carver);
  open_joining(carver, pieces, &walls, WITHIN_COPIES);
  if (carver->images) open_joining(carver, pieces, &walls, BETWEEN_COPIES);
  // Turned copies that meet at a corner, and not in a cell, can only be joined in a ring.
  if (carver->images) open_joining(carver, pieces, &walls, EVEN_LOOPS);
  carver_reach_all(carver);
  array_free(&walls);
  memory_free(pieces);
}
