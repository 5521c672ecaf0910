// Cells and the sides between them: all that a carving algorithm sees.
//
// A cell is a node whose sides are numbered clockwise. Across each side lies a node, perhaps an
// absent one, so no code needs to check for an edge. A square grid answers by arithmetic and keeps
// a byte a cell. Other graphs answer from tables.
#pragma once

#include <stdbool.h>

#include "base/array.h"

// A node's flags. On a square grid the low four say which of its sides are open.
enum { NODE_ABSENT = 16, NODE_CARVED = 32, NODE_MARKED = 64 };

// The sides of a square cell.
enum { EAST, SOUTH, WEST, NORTH };

typedef struct {
  uint32_t node_count;
  uint8_t *flags;
  uint32_t stride;   // The length of a square grid's rows, an absent node at each end. Else 0.
  uint32_t steps[4]; // What to add to a square grid's node to cross each side.
  // Other graphs. Node 0 is absent, and no two cells face each other across more than one side.
  uint32_t *first_side; // By node, into the next two, and one more for the end.
  uint32_t *across;
  uint8_t *open;
} Graph;

#define INLINE static inline __attribute__((always_inline))

INLINE uint32_t graph_sides(const Graph *graph, uint32_t node) {
  return graph->stride ? 4 : graph->first_side[node + 1] - graph->first_side[node];
}

INLINE uint32_t graph_across(const Graph *graph, uint32_t node, uint32_t side) {
  return graph->stride ? node + graph->steps[side] : graph->across[graph->first_side[node] + side];
}

INLINE bool graph_has(const Graph *graph, uint32_t node) {
  return !(graph->flags[node] & NODE_ABSENT);
}

// The side of `node` that faces `other`, or NONE.
INLINE uint32_t graph_side_toward(const Graph *graph, uint32_t node, uint32_t other) {
  for (uint32_t side = 0; side < graph_sides(graph, node); side++)
    if (graph_across(graph, node, side) == other) return side;
  return NONE;
}

// The same side, as the cell across it numbers it.
INLINE uint32_t graph_back(const Graph *graph, uint32_t node, uint32_t side) {
  return graph->stride ? side ^ 2 : graph_side_toward(graph, graph_across(graph, node, side), node);
}

INLINE bool graph_is_open(const Graph *graph, uint32_t node, uint32_t side) {
  return graph->stride ? graph->flags[node] >> side & 1
                       : graph->open[graph->first_side[node] + side];
}

// Opens or closes a side from this cell alone.
INLINE void graph_set_side(const Graph *graph, uint32_t node, uint32_t side, bool open) {
  if (!graph->stride)
    graph->open[graph->first_side[node] + side] = open;
  else if (open)
    graph->flags[node] |= (uint8_t)(1 << side);
  else
    graph->flags[node] &= (uint8_t) ~(1 << side);
}

INLINE void graph_set_passage(const Graph *graph, uint32_t node, uint32_t side, bool open) {
  graph_set_side(graph, node, side, open);
  graph_set_side(graph, graph_across(graph, node, side), graph_back(graph, node, side), open);
}

// Where an open side leads, or NONE for a wall.
INLINE uint32_t graph_follow(const Graph *graph, uint32_t node, uint32_t side) {
  return graph_is_open(graph, node, side) ? graph_across(graph, node, side) : NONE;
}

INLINE uint32_t graph_degree(const Graph *graph, uint32_t node) {
  uint32_t degree = 0;
  for (uint32_t side = 0; side < graph_sides(graph, node); side++)
    degree += graph_is_open(graph, node, side);
  return degree;
}
