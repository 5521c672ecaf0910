// A shape, or a set taken as one shape, indexed for many questions about points and segments.
#pragma once

#include "geom/box_tree.h"
#include "geom/shapes.h"

typedef struct {
  Vec from, to;
  bool bounds_area; // False on an open line.
} Edge;

typedef struct Region {
  Object object;
  ARRAY(Edge) edges;
  BoxTree *tree;
  Box bounds;
  bool has_area;
  bool is_box; // The area is exactly `bounds`.
} Region;

// Built on first use, and owned by `shapes`. Any thread may then ask it questions.
const Region *shapes_region(const Shapes *shapes);

// The contours as they are. `flat` has no curves.
Region *region_of_contours(const Shapes *flat, bool has_area);

// The closed contours of one item, with their crossings left as they are.
Region *region_of_rings(const Shapes *shapes, size_t item);

// A point on the outline may count as either side.
bool region_contains(const Region *region, Vec point);

// How many times the outline goes clockwise round the point.
int region_winding(const Region *region, Vec point);

// Whether an edge passes within `reach` of the point.
bool region_is_near(const Region *region, Vec point, double reach);

// The distance to the nearest edge, or `limit` when none is that near.
double region_nearest_within(const Region *region, Vec point, double limit, Vec *nearest);

static inline double region_nearest(const Region *region, Vec point, Vec *nearest) {
  return region_nearest_within(region, point, INFINITY, nearest);
}

// The region has an edge.
const Edge *region_nearest_edge(const Region *region, Vec point);

typedef enum { SIDE_OUTSIDE, SIDE_INSIDE, SIDE_UNSURE } Side;

// Where a box lies, if no edge comes near it.
Side region_side_of(const Region *region, Box box);

// Whether a convex clockwise polygon lies wholly inside. It may touch the outline.
bool region_holds(const Region *region, const Vec *corners, size_t count);
