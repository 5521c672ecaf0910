// The growth core that all crack models share: a planar graph that only grows.
//
// A tip adds one segment at a time and stops at whatever is in its way. Where it stops, the segment
// that it met is not cut: the new node is recorded as a junction on it. So the first n segments are
// always the graph as it once was.
#pragma once

#include "base/random.h"
#include "crack/grid.h"
#include "geom/occupancy.h"
#include "geom/region.h"

typedef struct {
  uint32_t from, to; // Nodes.
  uint32_t crack;    // NONE for a wall: the outline, or a line that was there before.
  float width;
} Segment;

// A node that lies on a segment between its ends.
typedef struct {
  uint32_t segment, node;
  double along;
} Junction;

// One line from where a tip began to where it ended.
typedef struct {
  uint32_t parent; // NONE for a root.
  uint32_t generation;
  uint32_t segment_count;
  double width;    // The widest.
  float end_width; // Of the crack that it ended on. Infinite for a wall.
  uint8_t kind;    // For the model to use.
  bool attached;   // It ended on a crack or a wall.
} Crack;

typedef struct {
  Object object;
  const Shapes *within;
  const Region *region;
  double tolerance; // Nearer than this is touching.
  bool avoids;      // Otherwise cracks pass through one another.
  size_t budget;
  bool truncated;
  Points nodes;
  ARRAY(Segment) segments; // The walls first.
  size_t wall_count;
  ARRAY(Junction) junctions;
  ARRAY(Crack) cracks;
  BoxTree *wall_tree;
  Occupancy wall_places; // Most steps are far from every wall, and need not search the tree.
  Grid grid;             // Of the cracks.
} CrackGraph;

extern const ObjectType CRACK_GRAPH_TYPE;

// What every model is given.
typedef struct {
  const Shapes *within;
  const Shapes *after; // May be NULL.
  Points starts;
  double width;
  size_t budget;
  uint64_t seed;
} CrackSpec;

// `pitch` is the size of the index's squares: two or three steps of a tip.
CrackGraph *crack_graph_new(const CrackSpec *spec, double pitch, bool avoids);

// Lets go of the index, once nothing more will grow.
void crack_graph_finish(CrackGraph *graph);

// True, and marks the graph truncated, when the budget allows no more segments.
bool crack_graph_is_full(CrackGraph *graph);

// The node at a point, joined to whatever already lies there.
uint32_t crack_graph_node_at(CrackGraph *graph, Vec point);
uint32_t crack_graph_node_on(CrackGraph *graph, uint32_t segment, double along);

static inline Vec crack_graph_segment_point(const CrackGraph *graph, uint32_t segment,
                                            double along) {
  const Segment *s = &graph->segments.at[segment];
  return vec_lerp(graph->nodes.at[s->from], graph->nodes.at[s->to], along);
}

static inline Vec crack_graph_segment_direction(const CrackGraph *graph, uint32_t segment) {
  const Segment *s = &graph->segments.at[segment];
  return vec_unit(vec_sub(graph->nodes.at[s->to], graph->nodes.at[s->from]));
}

typedef struct {
  uint32_t segment; // NONE when the way is clear.
  double along;     // On that segment.
  double distance;  // 0 when the way is shut from the start.
} Hit;

// The first thing in the way from one point to another.
Hit crack_graph_cast(const CrackGraph *graph, Vec from, Vec to);

// The nearest point of any crack or wall within `reach`.
Hit crack_graph_nearest(const CrackGraph *graph, Vec point, double reach);
// Whether there is one, which is quicker to tell.
bool crack_graph_is_near(const CrackGraph *graph, Vec point, double reach);

typedef struct {
  uint32_t node;
  uint32_t crack; // NONE until its first segment.
  uint32_t parent;
  uint8_t kind;
  double width;
} Tip;

static inline Tip tip_at(uint32_t node, uint32_t parent, double width) {
  return (Tip){node, NONE, parent, 0, width};
}

// Moves the tip toward a point. False when it has ended: at a crack, a wall or the budget.
bool crack_graph_advance(CrackGraph *graph, Tip *tip, Vec to);

// The same, given what crack_graph_cast found on that way.
bool crack_graph_advance_to(CrackGraph *graph, Tip *tip, Vec to, Hit hit);
