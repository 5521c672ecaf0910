// Choosing a maze's solution before it is carved.
#pragma once

#include "maze/maze.h"

// One of `line`, `picture` and `length` is given.
typedef struct {
  const Shapes *line;   // Open contours, followed in turn.
  const Field *picture; // At least a half at the cells to fill.
  double length;        // In steps.
  uint32_t from, to;    // Nodes. With a line, NONE for its own end.
  uint64_t seed;
} RouteSpec;

// Gives the nodes of a path that visits none twice. The caller frees them, whatever it returns.
bool route_plan(const Layout *layout, const RouteSpec *spec, Indices *route, Error *error);
