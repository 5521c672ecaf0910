// What a tape comes to within one box: the bounds of each node, and from the results' tolerances,
// which nodes can stand still and which need doubles.
#pragma once

#include "field/tape.h"

typedef struct {
  Interval bounds;
  double tolerance; // For a frame, that of its places.
  bool is_wanted, is_constant, is_double;
  bool may_jump;   // It may be discontinuous.
  bool is_warped;  // A frame whose pushes, or those of a frame round it, are not constant.
  Vec rates;       // How fast an operation can change with each operand.
  double rounding; // What floats would do to it, in units of FLOAT_ROUNDING.
  double error;    // What the slack of its leaves does to it.
  FieldBounds leaf;
  Box box;      // Of a frame's places,
  double pixel; // and the width of a pixel among them.
} NodeState;

// `states` has one for each instruction. Afterwards no node is wanted.
void prune_bound(const Tape *tape, NodeState *states, Box box, double pixel, bool is_exact);

void prune_want(NodeState *state, double tolerance);

// Call it after the results are wanted. Their tolerances pass back down the tape.
void prune_settle(const Tape *tape, NodeState *states, bool is_exact, double slack);

static inline double node_tolerance(const NodeState *state) {
  return greater(state->tolerance, state->error);
}

// What stands for a node that is not worked out.
static inline double node_middle(const NodeState *state) {
  Interval bounds = state->bounds;
  return interval_is_none(bounds) ? NAN : bounds.low + (bounds.high - bounds.low) / 2;
}

// Whether floats of that size could be off by a noticeable share of the tolerance.
static inline bool needs_doubles(double size, double tolerance) {
  return !(FLOAT_ROUNDING * size + 1e-30 <= tolerance / 4 && size < 1e30);
}
