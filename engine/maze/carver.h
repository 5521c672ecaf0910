// What a carving algorithm works with. Each algorithm has one file in algorithms/ and one line in
// carver.c. Its draws and its moves, and their order, never change once it is released.
#pragma once

#include "base/random.h"
#include "maze/layout.h"

typedef enum {
  MOVE_START,   // The head goes to `node`, which is carved, and the trail begins there.
  MOVE_ADVANCE, // The head goes from `node` through `side`, opening it, and the trail grows.
  MOVE_RETREAT, // The head steps back along the trail.
  MOVE_LINK,    // `side` of `node` opens, and the head goes across it with no trail.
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
  Moves *log; // NULL unless the moves are wanted.
} Carver;

typedef void Carve(Carver *shared);

typedef struct {
  const char *name;
  Carve *carve;
} Algorithm;

extern const Algorithm ALGORITHMS[]; // Ends in one with no name.

Carve carve_backtracker, carve_open;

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
  const uint32_t *across = graph->across + graph->first_side[node];
  uint32_t sides = graph_sides(graph, node);
  for (uint32_t side = 0; side < sides; side++)
    count += (graph->flags[across[side]] & mask) == wanted;
  if (!count) return NONE;
  uint32_t skip = (uint32_t)random_below(&carver->random, count);
  uint32_t chosen = 0;
  for (uint32_t side = 0, seen = 0; side < sides; side++) {
    seen += (graph->flags[across[side]] & mask) == wanted;
    chosen += seen <= skip;
  }
  return chosen;
}

INLINE uint32_t carver_pick_fresh(Carver *carver, uint32_t node) {
  return carver_pick_side(carver, node, NODE_ABSENT | NODE_CARVED, 0);
}

// Defines `name` from an INLINE function. The body is compiled once for square grids and once for
// the rest, on a copy of the carver that can live in registers.
#define DEFINE_ALGORITHM(name, body)                                                               \
  void name(Carver *shared) {                                                                      \
    Carver carver = *shared;                                                                       \
    if (carver.graph.stride) {                                                                     \
      body(&carver);                                                                               \
    } else {                                                                                       \
      carver.graph.stride = 0;                                                                     \
      body(&carver);                                                                               \
    }                                                                                              \
    *shared = carver;                                                                              \
  }
