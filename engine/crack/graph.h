// The growth core that all crack models share: a planar graph that only grows.
//
// A tip adds one segment at a time and stops at whatever is in its way. Where it stops, the segment
// that it met is not cut: the new node is recorded as a junction on it. So the first n segments are
// always the web as it once was.
#pragma once

#include "base/random.h"
#include "crack/grid.h"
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
  Grid grid; // Of the cracks.
} Web;

extern const ObjectType WEB_TYPE;

// What every model is given.
typedef struct {
  const Shapes *within;
  const Shapes *after; // May be NULL.
  Points starts;
  double width;
  size_t budget;
  uint64_t seed;
} WebSpec;

// `pitch` is the size of the index's squares: two or three steps of a tip.
Web *web_new(const WebSpec *spec, double pitch, bool avoids);

// Lets go of the index, once nothing more will grow.
void web_finish(Web *web);

// True, and marks the web truncated, when the budget allows no more segments.
bool web_is_full(Web *web);

// The node at a point, joined to whatever already lies there.
uint32_t web_node_at(Web *web, Vec point);
uint32_t web_node_on(Web *web, uint32_t segment, double along);

static inline Vec web_segment_point(const Web *web, uint32_t segment, double along) {
  const Segment *s = &web->segments.at[segment];
  return vec_lerp(web->nodes.at[s->from], web->nodes.at[s->to], along);
}

static inline Vec web_segment_direction(const Web *web, uint32_t segment) {
  const Segment *s = &web->segments.at[segment];
  return vec_unit(vec_sub(web->nodes.at[s->to], web->nodes.at[s->from]));
}

typedef struct {
  uint32_t segment; // NONE when the way is clear.
  double along;     // On that segment.
  double distance;  // 0 when the way is shut from the start.
} Hit;

// The first thing in the way from one point to another.
Hit web_cast(const Web *web, Vec from, Vec to);

// The nearest point of any crack or wall within `reach`.
Hit web_nearest(const Web *web, Vec point, double reach);
// Whether there is one, which is quicker to tell.
bool web_is_near(const Web *web, Vec point, double reach);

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
bool web_advance(Web *web, Tip *tip, Vec to);

// The same, given what web_cast found on that way.
bool web_advance_to(Web *web, Tip *tip, Vec to, Hit hit);
