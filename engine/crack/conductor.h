// The charges on a growing conductor made of small discs, in two dimensions.
//
// All discs are at one potential. The equations are kept factored by
// Cholesky's method, so adding the nth disc costs n² steps.
#pragma once

#include "geom/vec.h"

// A zeroed Conductor with its `radius` and `extent` is empty.
typedef struct {
  double radius; // Of a disc. No two overlap.
  double extent; // More than the conductor will ever measure.
  Points discs;
  ARRAY(float) factor; // Its rows in turn, each padded to whole vectors.
  Indices rows;
  ARRAY(float) level,
      bias; // Forward substitutions of a potential of 1, and of the outer potential.
  Numbers charges;
  double potential;
  bool is_held; // If so, `potential` is given. If not, it is chosen so that the charges sum to 1.
} Conductor;

// `outer` is the potential that everything else makes at that point.
void conductor_add(Conductor *conductor, Vec point, double outer);

// Brings `charges` and `potential` up to date.
void conductor_settle(Conductor *conductor);

// How far the potential at a point lies below the conductor's, as it was when last settled.
double conductor_drop(const Conductor *conductor, Vec point, double outer);

void conductor_free(Conductor *conductor);
