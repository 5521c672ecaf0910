#include "maze/symmetry.h"
#include "maze/texture.h"

static void shuffle(Carver *carver, uint32_t *nodes, size_t count) {
  for (size_t i = count; i > 1; i--) {
    size_t other = random_below(&carver->random, i);
    SWAP(nodes[i - 1], nodes[other]);
  }
}

// Only the first of each cell's images, so that all of them share its fate.
static bool leads_its_images(const Carver *carver, uint32_t node) {
  uint32_t image = carver->images ? carver->images[node] : NONE;
  for (int turn = 0; turn < MOST_TURNS && image != NONE && image > node; turn++)
    image = carver->images[image];
  return image >= node;
}

static Indices list_dead_ends(Carver *carver) {
  Indices ends = {0};
  for (uint32_t node = 0; node < carver->graph.node_count; node++)
    if (graph_has(&carver->graph, node) && graph_degree(&carver->graph, node) == 1 &&
        leads_its_images(carver, node))
      array_push(&ends, node);
  shuffle(carver, ends.at, ends.count);
  return ends;
}

// A wall to open, into another dead end if there is one.
static uint32_t pick_wall(Carver *carver, uint32_t node) {
  const Graph *graph = &carver->graph;
  uint32_t chosen = NONE;
  double best = -1;
  for (uint32_t side = 0; side < graph_sides(graph, node); side++) {
    uint32_t next = graph_across(graph, node, side);
    if (graph_is_open(graph, node, side) || graph->flags[next] & (NODE_ABSENT | NODE_CROSSED))
      continue;
    double merit = random_unit(&carver->random) + (graph_degree(graph, next) == 1);
    if (merit > best) chosen = side;
    best = greater(best, merit);
  }
  return chosen;
}

void texture_braid(Carver *carver, PerPlace share) {
  const Graph *graph = &carver->graph;
  Indices ends = list_dead_ends(carver);
  Link orbit[MOST_TURNS];
  // One opening may cure two, so a plain share is counted rather than rolled for.
  double owed = share.field || share.constant == 1 ? INFINITY : share.constant * (double)ends.count;
  for (size_t i = 0; i < ends.count && owed >= 0.5; i++) {
    uint32_t node = ends.at[i];
    if (graph_degree(graph, node) != 1 ||
        (share.field && !random_chance(&carver->random, carver_share(carver, share, node))))
      continue;
    uint32_t side = pick_wall(carver, node);
    if (side == NONE) continue;
    owed -= 1 + (graph_degree(graph, graph_across(graph, node, side)) == 1);
    for (size_t k = symmetry_orbit(graph, carver->images, (Link){node, side}, orbit); k-- > 0;)
      if (!graph_is_open(graph, orbit[k].node, orbit[k].side))
        carver_link(carver, orbit[k].node, orbit[k].side);
  }
  array_free(&ends);
}

// The only side of a dead end that is still open, when the `gone` cells are left out.
static uint32_t last_side(const Graph *graph, const bool *gone, uint32_t node) {
  uint32_t found = NONE;
  for (uint32_t side = 0; side < graph_sides(graph, node); side++) {
    if (!graph_is_open(graph, node, side) || gone[graph_follow(graph, node, side)]) continue;
    if (found != NONE || graph_is_tunnel(graph, node, side)) return NONE;
    found = side;
  }
  return found;
}

static bool is_pinned(const Carver *carver, const uint32_t ends[2], uint32_t node) {
  for (int turn = 0; turn < MOST_TURNS && node != NONE; turn++) {
    if (node == ends[0] || node == ends[1] || carver->graph.flags[node] & NODE_CROSSED) return true;
    node = carver->images ? carver->images[node] : NONE;
  }
  return false;
}

// Every cell that could go, each after all that lie behind it.
static Links peeling_order(Carver *carver, const uint32_t ends[2]) {
  const Graph *graph = &carver->graph;
  Indices queue = list_dead_ends(carver);
  Links order = {0};
  Link orbit[MOST_TURNS];
  bool *gone = NEW(bool, graph->node_count);
  for (size_t at = 0; at < queue.count; at++) {
    uint32_t node = queue.at[at], side = gone[node] || is_pinned(carver, ends, node)
                                             ? NONE
                                             : last_side(graph, gone, node);
    if (side == NONE) continue;
    array_push(&order, (Link){node, side});
    for (size_t k = symmetry_orbit(graph, carver->images, (Link){node, side}, orbit); k-- > 0;)
      gone[orbit[k].node] = true;
    array_push(&queue, graph_across(graph, node, side));
  }
  memory_free(gone);
  array_free(&queue);
  return order;
}

void texture_prune(Carver *carver, PerPlace share, const uint32_t ends[2]) {
  const Graph *graph = &carver->graph;
  Links order = peeling_order(carver, ends);
  Link orbit[MOST_TURNS];
  for (size_t i = 0; i < order.count; i++) {
    if ((double)i >= carver_share(carver, share, order.at[i].node) * (double)order.count) continue;
    for (size_t k = symmetry_orbit(graph, carver->images, order.at[i], orbit); k-- > 0;)
      if (graph_degree(graph, orbit[k].node) == 1 &&
          graph_is_open(graph, orbit[k].node, orbit[k].side))
        carver_edit(carver, MOVE_DROP, orbit[k].node, orbit[k].side);
  }
  array_free(&order);
}
