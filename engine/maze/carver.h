// What a carving algorithm works with. Each algorithm has one file in algorithms/ and one line in
// carver.c. Its draws and its moves, and their order, never change once it is released.
#pragma once

#include "base/random.h"
#include "maze/bias.h"

typedef enum {
  MOVE_START,   // The head goes to `node`, which is carved, and the trail begins there.
  MOVE_ADVANCE, // The head goes from `node` through `side`, opening it, and the trail grows.
  MOVE_RETREAT, // The head steps back along the trail.
  MOVE_LINK,    // `side` of `node` opens, and the head goes across it with no trail.
  MOVE_CLOSE,   // `side` of `node` closes again.
  MOVE_DROP,    // The same, and `node` is taken away.
  MOVE_TUNNEL,  // A tunnel opens under `node`. `side` holds its two sides, a byte each.
} MoveKind;

typedef struct {
  uint32_t node;
  uint32_t side : 29, kind : 3;
} Move;

typedef ARRAY(Move) Moves;

typedef struct {
  Graph graph;
  const Layout *layout;
  Random random;
  uint32_t start;
  uint32_t carved;
  Moves *log;             // NULL unless the moves are wanted.
  float *bias;            // See bias_table.
  const uint32_t *images; // See symmetry_images.
  double newest;          // For the growing tree.
  uint32_t levels;        // For a fractal maze.
} Carver;

typedef void Carve(Carver *shared);

typedef struct {
  const char *name;
  Carve *carve;
  bool needs_rows; // It is given only square grids, and the pieces that it leaves apart are joined.
} Algorithm;

extern const Algorithm ALGORITHMS[]; // Ends in one with no name.

Carve carve_backtracker, carve_wilson, carve_aldous_broder, carve_kruskal, carve_prim,
    carve_hunt_and_kill, carve_growing_tree, carve_eller, carve_sidewinder, carve_binary_tree,
    carve_division, carve_fractal, carve_open;

INLINE bool move_opens(Move move) {
  return move.kind == MOVE_ADVANCE || move.kind == MOVE_LINK;
}

INLINE void carver_log(const Carver *carver, MoveKind kind, uint32_t node, uint32_t side) {
  if (carver->log) array_push(carver->log, (Move){node, side & 0x1fffffff, kind});
}

INLINE bool carver_is_fresh(const Carver *carver, uint32_t node) {
  return !(carver->graph.flags[node] & (NODE_ABSENT | NODE_CARVED));
}

INLINE void carver_reach(Carver *carver, uint32_t node) {
  carver->carved += !(carver->graph.flags[node] & NODE_CARVED);
  carver->graph.flags[node] |= NODE_CARVED;
}

// Opens a side of a carved cell and returns the cell across it.
INLINE uint32_t carver_open(Carver *carver, MoveKind kind, uint32_t node, uint32_t side) {
  uint32_t next = graph_across(&carver->graph, node, side);
  graph_set_passage(&carver->graph, node, side, true);
  carver_reach(carver, next);
  carver_log(carver, kind, node, side);
  return next;
}

// The same from any cell, with no trail.
INLINE uint32_t carver_link(Carver *carver, uint32_t node, uint32_t side) {
  if (!carver->carved) carver_log(carver, MOVE_START, node, 0);
  carver_reach(carver, node);
  return carver_open(carver, MOVE_LINK, node, side);
}

// Begins on `start`, then on each island that is left. Returns NONE when all are carved.
// `cursor` starts at 0.
INLINE uint32_t carver_next_island(Carver *carver, uint32_t *cursor) {
  if (carver->carved == carver->layout->cell_count) return NONE;
  uint32_t node = carver->start;
  while (!carver_is_fresh(carver, node)) node = (*cursor)++;
  carver_reach(carver, node);
  carver_log(carver, MOVE_START, node, 0);
  return node;
}

// One of the sides whose far cell's flags, under `mask`, equal `wanted`. NONE when there is none.
INLINE uint32_t carver_pick_side(Carver *carver, uint32_t node, unsigned mask, unsigned wanted) {
  const Graph *graph = &carver->graph;
  if (__builtin_expect(carver->bias != NULL, 0))
    return bias_pick(carver->layout, carver->bias, graph->flags, node, mask, wanted,
                     random_unit(&carver->random));
  uint32_t count = 0;
  if (graph->stride) {
    uint32_t listed = 0; // Two bits for each side that will do. No branch here can be mispredicted.
#pragma GCC unroll 4
    for (uint32_t side = 0; side < 4; side++) {
      uint32_t fits = (graph->flags[node + graph->steps[side]] & mask) == wanted;
      listed |= (side & -fits) << 2 * count;
      count += fits;
    }
    return count ? listed >> 2 * random_below(&carver->random, count) & 3 : NONE;
  }
  const uint32_t *hops = graph->hops + graph->first_hop[node];
  uint32_t sides = graph_sides(graph, node);
  if (sides <= 16) {
    uint64_t listed = 0; // The same, with four bits for each.
#pragma GCC unroll 6
    for (uint32_t side = 0; side < sides; side++) {
      uint32_t fits = (graph->flags[node + hops[side]] & mask) == wanted;
      // Whichever is picked, its own sides are read next.
      __builtin_prefetch(&graph->first_hop[node + hops[side]]);
      if (!graph->is_hex) __builtin_prefetch(&graph->first_side[node + hops[side]]);
      listed |= (uint64_t)(side & -fits) << 4 * count;
      count += fits;
    }
    return count ? listed >> 4 * random_below(&carver->random, count) & 15 : NONE;
  }
  for (uint32_t side = 0; side < sides; side++)
    count += (graph->flags[node + hops[side]] & mask) == wanted;
  if (!count) return NONE;
  uint32_t skip = (uint32_t)random_below(&carver->random, count);
  uint32_t chosen = 0;
  for (uint32_t side = 0, seen = 0; side < sides; side++) {
    seen += (graph->flags[node + hops[side]] & mask) == wanted;
    chosen += seen <= skip;
  }
  return chosen;
}

INLINE uint32_t carver_pick_fresh(Carver *carver, uint32_t node) {
  return carver_pick_side(carver, node, NODE_ABSENT | NODE_CARVED, 0);
}

// A random choice between going across a square grid and going down it.
INLINE bool carver_goes_across(Carver *carver, uint32_t node) {
  return random_chance(&carver->random, 0.5 + (carver->bias ? 0.45 * carver->bias[node] : 0));
}

// Carves each cell that nothing leads to.
void carver_reach_all(Carver *carver);

// Opens the EAST or SOUTH side of one of `count` cells along a square grid's wall, from `node` on.
// False when none of them has a cell beyond it.
bool carver_open_gap(Carver *carver, uint32_t node, uint32_t side, uint32_t count);

// Makes a move that closes, drops or tunnels.
void carver_edit(Carver *carver, MoveKind kind, uint32_t node, uint32_t side);

// An option's value at a cell, from 0 to 1.
double carver_share(const Carver *carver, PerPlace share, uint32_t node);

// Defines `name` from an INLINE function. The body is compiled for square grids, for hex grids and
// for the rest, on a copy of the carver that can live in registers.
#define DEFINE_ALGORITHM(name, body)                                                               \
  void name(Carver *shared) {                                                                      \
    Carver carver = *shared;                                                                       \
    if (carver.graph.stride) { /* NOLINT(bugprone-branch-clone) */                                 \
      body(&carver);                                                                               \
    } else if (carver.graph.is_hex) {                                                              \
      body(&carver);                                                                               \
    } else {                                                                                       \
      carver.graph.stride = 0;                                                                     \
      body(&carver);                                                                               \
    }                                                                                              \
    *shared = carver;                                                                              \
  }
