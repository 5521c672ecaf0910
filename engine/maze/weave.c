// The crossings are placed first. Then the maze's own links are gone through in a random order, and
// each that would now close a loop is walled up.
#include "base/groups.h"
#include "maze/texture.h"

static double straightness(const Layout *layout, uint32_t node, uint32_t one, uint32_t other) {
  Vec center = layout->center(layout, node);
  return vec_dot(
      vec_unit(vec_sub(center, layout->center(layout, graph_across(&layout->graph, node, one)))),
      vec_unit(vec_sub(layout->center(layout, graph_across(&layout->graph, node, other)), center)));
}

static bool could_be_mouth(const Graph *graph, uint32_t node, uint32_t side) {
  return !(graph->flags[graph_across(graph, node, side)] & (NODE_ABSENT | NODE_CROSSED));
}

// The sides of a corridor through the cell, and then of a tunnel that could cross it.
static bool find_crossing(const Carver *carver, uint32_t node, uint32_t sides[4]) {
  const Graph *graph = &carver->graph;
  uint32_t count = graph_sides(graph, node), open = 0;
  if (count > 64 || graph_degree(graph, node) != 2) return false;
  for (uint32_t side = 0; side < count; side++) {
    if (graph_is_tunnel(graph, node, side)) return false;
    if (graph_is_open(graph, node, side)) sides[open++] = side;
  }
  if (open != 2 || straightness(carver->layout, node, sides[0], sides[1]) < 0.4) return false;
  double best = 0.85;
  for (uint32_t in = sides[0] + 1; in < sides[1]; in++) {
    for (uint32_t out = (sides[1] + 1) % count; out != sides[0]; out = (out + 1) % count) {
      if (!could_be_mouth(graph, node, in) || !could_be_mouth(graph, node, out) ||
          graph_side_toward(graph, graph_across(graph, node, in), graph_across(graph, node, out)) !=
              NONE ||
          straightness(carver->layout, node, in, out) <= best)
        continue;
      best = straightness(carver->layout, node, in, out);
      sides[2] = in;
      sides[3] = out;
    }
  }
  return best > 0.85;
}

static void try_crossing(Carver *carver, uint32_t *pieces, uint32_t node) {
  const Graph *graph = &carver->graph;
  uint32_t sides[4] = {0}, roots[5] = {[4] = groups_find(pieces, node)};
  if (!find_crossing(carver, node, sides)) return;
  for (int i = 0; i < 4; i++) {
    roots[i] = groups_find(pieces, graph_across(graph, node, sides[i]));
    // A link to another crossing is already counted.
    if (i < 2 && graph->flags[graph_across(graph, node, sides[i])] & NODE_CROSSED)
      roots[i] = NONE - (uint32_t)i;
  }
  for (int i = 1; i < 5; i++)
    for (int k = 0; k < i; k++)
      if (roots[i] == roots[k]) return;
  for (int i = 0; i < 2; i++) groups_join(pieces, node, graph_across(graph, node, sides[i]));
  groups_join(pieces, roots[2], roots[3]);
  carver_edit(carver, MOVE_TUNNEL, node, sides[2] | sides[3] << 8);
}

void texture_weave(Carver *carver, PerPlace share) {
  const Graph *graph = &carver->graph;
  uint32_t *pieces = groups_new(graph->node_count);
  for (uint32_t node = 0; node < graph->node_count; node++)
    if (graph_has(graph, node) && graph_degree(graph, node) == 2 &&
        random_chance(&carver->random, carver_share(carver, share, node)))
      try_crossing(carver, pieces, node);
  Links links = {0};
  for (uint32_t node = 0; node < graph->node_count; node++) {
    for (uint32_t side = 0; graph_has(graph, node) && side < graph_sides(graph, node); side++) {
      uint32_t next = graph_across(graph, node, side);
      if (next < node || !graph_is_open(graph, node, side) ||
          (graph->flags[node] | graph->flags[next]) & NODE_CROSSED)
        continue;
      array_push(&links, (Link){node, side});
      size_t other = random_below(&carver->random, links.count);
      SWAP(array_last(&links), links.at[other]);
    }
  }
  for (size_t i = 0; i < links.count; i++)
    if (!groups_join(pieces, links.at[i].node,
                     graph_across(graph, links.at[i].node, links.at[i].side)))
      carver_edit(carver, MOVE_CLOSE, links.at[i].node, links.at[i].side);
  array_free(&links);
  memory_free(pieces);
}
