// Hunt and kill: walk to fresh neighbours until there is none, then hunt for the first fresh cell
// in reading order that borders the maze, join it on, and walk from there.
#include "maze/carver.h"

// The cells that have bordered the maze. Each bit above the first tier says that a word below has
// any, so a hunt never scans.
enum { TIERS = 5 };

typedef struct {
  uint64_t *tiers[TIERS];
} Quarry;

INLINE void quarry_add(const Quarry *quarry, uint32_t node) {
  for (int tier = 0; tier < TIERS; tier++, node /= 64) {
    uint64_t before = quarry->tiers[tier][node / 64];
    quarry->tiers[tier][node / 64] = before | 1ULL << node % 64;
    if (before) break;
  }
}

INLINE uint32_t quarry_take_first(const Quarry *quarry) {
  if (!quarry->tiers[TIERS - 1][0]) return NONE;
  uint32_t node = 0;
  for (int tier = TIERS; tier-- > 0;)
    node = node * 64 + (uint32_t)__builtin_ctzll(quarry->tiers[tier][node]);
  for (uint32_t tier = 0, at = node;
       tier < TIERS && !(quarry->tiers[tier][at / 64] &= ~(1ULL << at % 64)); tier++)
    at /= 64;
  return node;
}

INLINE void walk(Carver *carver, const Quarry *quarry, uint32_t node) {
  const Graph *graph = &carver->graph;
  for (uint32_t side; (side = carver_pick_fresh(carver, node)) != NONE;
       node = carver_open(carver, MOVE_ADVANCE, node, side))
    for (uint32_t i = 0; i < graph_sides(graph, node); i++)
      if (i != side && carver_is_fresh(carver, graph_across(graph, node, i)))
        quarry_add(quarry, graph_across(graph, node, i));
}

INLINE void hunt(Carver *carver) {
  const Graph *graph = &carver->graph;
  Quarry quarry;
  for (int tier = 0; tier < TIERS; tier++)
    quarry.tiers[tier] = NEW(uint64_t, (graph->node_count >> 6 * (tier + 1)) + 1);
  for (uint32_t cursor = 0, node; (node = carver_next_island(carver, &cursor)) != NONE;) {
    walk(carver, &quarry, node);
    while ((node = quarry_take_first(&quarry)) != NONE) {
      if (!carver_is_fresh(carver, node)) continue;
      uint32_t side = carver_pick_side(carver, node, NODE_CARVED, NODE_CARVED);
      walk(carver, &quarry,
           carver_link(carver, graph_across(graph, node, side), graph_back(graph, node, side)));
    }
  }
  for (int tier = 0; tier < TIERS; tier++) memory_free(quarry.tiers[tier]);
}

DEFINE_ALGORITHM(carve_hunt_and_kill, hunt)
