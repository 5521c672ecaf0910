// Cells and the sides between them: all that a carving algorithm sees.
//
// A cell is a node whose sides are numbered clockwise. Across each side lies a node, perhaps an
// absent one, so no code needs to check for an edge. A square grid answers by arithmetic and keeps
// a byte a cell. Other graphs answer from tables.
#pragma once

#include <stdbool.h>

#include "base/array.h"

// A node's flags. On a square grid the low four say which of its sides are open.
enum { NODE_ABSENT = 16, NODE_CARVED = 32, NODE_MARKED = 64, NODE_CROSSED = 128 };

// The sides of a square cell.
enum { EAST, SOUTH, WEST, NORTH };

typedef struct {
  uint32_t node_count;
  uint8_t *flags;
  uint32_t stride;   // The length of a square grid's rows, an absent node at each end. Else 0.
  uint32_t steps[4]; // What to add to a square grid's node to cross each side.
  // Other graphs. Node 0 is absent, and no two cells face each other across more than one side.
  uint32_t *first_side; // By node, into `open`, and one more for the end.
  bool is_hex; // Every node but the first has six sides, so the table above need not be read.
  uint32_t *first_hop; // By node, into `hops`. Cells that lie alike share theirs.
  uint32_t *hops;      // What to add to a node to cross each side.
  uint8_t *open; // 1, or into a tunnel 2 more than the side by which that leaves the crossed cell.
} Graph;

// A side, seen from one of its cells.
typedef struct {
  uint32_t node, side;
} Link;

typedef ARRAY(Link) Links;

#define INLINE static inline __attribute__((always_inline))

INLINE uint32_t graph_first_side(const Graph *graph, uint32_t node) {
  return graph->is_hex ? 6 * (node - 1) : graph->first_side[node];
}

INLINE uint32_t graph_sides(const Graph *graph, uint32_t node) {
  return graph->stride   ? 4
         : graph->is_hex ? 6
                         : graph->first_side[node + 1] - graph->first_side[node];
}

INLINE uint32_t graph_across(const Graph *graph, uint32_t node, uint32_t side) {
  return node + (graph->stride ? graph->steps[side] : graph->hops[graph->first_hop[node] + side]);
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
  if (graph->stride) return side ^ 2;
  if (graph->is_hex) return side < 3 ? side + 3 : side - 3;
  uint32_t other = graph_across(graph, node, side), back = 0;
  for (uint32_t i = 0; i < graph_sides(graph, other); i++) // Stopping early would be mispredicted.
    back |= i & -(uint32_t)(graph_across(graph, other, i) == node);
  return back;
}

INLINE bool graph_is_open(const Graph *graph, uint32_t node, uint32_t side) {
  return graph->stride ? graph->flags[node] >> side & 1
                       : graph->open[graph->first_side[node] + side];
}

// Opens or closes a side from this cell alone.
INLINE void graph_set_side(const Graph *graph, uint32_t node, uint32_t side, bool open) {
  if (!graph->stride)
    graph->open[graph_first_side(graph, node) + side] = open;
  else if (open)
    graph->flags[node] |= (uint8_t)(1 << side);
  else
    graph->flags[node] &= (uint8_t) ~(1 << side);
}

INLINE void graph_set_passage(const Graph *graph, uint32_t node, uint32_t side, bool open) {
  graph_set_side(graph, node, side, open);
  graph_set_side(graph, graph_across(graph, node, side), graph_back(graph, node, side), open);
}

// Whether a side is open and leads under the next cell.
INLINE bool graph_is_tunnel(const Graph *graph, uint32_t node, uint32_t side) {
  if (!graph->stride) return graph->open[graph->first_side[node] + side] > 1;
  return graph_is_open(graph, node, side) && (graph->flags[node + graph->steps[side]] &
                                              (NODE_CROSSED | 1 << (side ^ 2))) == NODE_CROSSED;
}

// The last side that the way through an open one crosses.
INLINE Link graph_last_step(const Graph *graph, uint32_t node, uint32_t side) {
  if (!graph_is_tunnel(graph, node, side)) return (Link){node, side};
  return (Link){graph_across(graph, node, side),
                graph->stride ? side : graph->open[graph->first_side[node] + side] - 2U};
}

// Where an open side leads, or NONE for a wall.
INLINE uint32_t graph_follow(const Graph *graph, uint32_t node, uint32_t side) {
  if (!graph_is_open(graph, node, side)) return NONE;
  Link last = graph_last_step(graph, node, side);
  return graph_across(graph, last.node, last.side);
}

// Whether there is a cell on both sides.
INLINE bool graph_joins(const Graph *graph, uint32_t node, uint32_t side) {
  return graph_has(graph, node) && graph_has(graph, graph_across(graph, node, side));
}

// These three are for square grids.
INLINE uint32_t graph_cols(const Graph *graph) {
  return graph->stride - 2;
}

INLINE uint32_t graph_rows(const Graph *graph) {
  return graph->node_count / graph->stride - 2;
}

INLINE uint32_t graph_node_at(const Graph *graph, uint32_t col, uint32_t row) {
  return (row + 1) * graph->stride + col + 1;
}

INLINE uint32_t graph_degree(const Graph *graph, uint32_t node) {
  uint32_t degree = 0;
  for (uint32_t side = 0; side < graph_sides(graph, node); side++)
    degree += graph_is_open(graph, node, side);
  return degree;
}

// The cells that could be reached from one if every side were open. It marks them.
Indices graph_island(Graph graph, uint32_t node);

// Links the cells beyond two closed sides of `node`, beneath it.
void graph_tunnel(const Graph *graph, uint32_t node, uint32_t in, uint32_t out);
