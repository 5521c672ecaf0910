// Whatever scatters points over a plane: a chaos game, or the orbits of an attractor.
#pragma once

#include "base/hash.h"
#include "base/object.h"
#include "geom/vec.h"
#include "paint/color.h"

enum { SPRAY_BATCH = 1 << 17 };

typedef struct {
  float x, y;
  Rgba color; // Its alpha is how much it counts. 0 for a point that was lost.
} Speck;

typedef struct Spray Spray;

// Each kind begins with this.
struct Spray {
  Object object;
  Hash digest;
  uint64_t seed;
  // Makes SPRAY_BATCH specks, from any thread. They depend on the batch's number alone.
  void (*make)(const Spray *spray, size_t batch, Speck *specks);
};

extern const ObjectType SPRAY_TYPE;

typedef struct {
  Box box;      // Empty when every point was lost.
  double cover; // How evenly the points fill it, from 0 to 1.
} SpraySurvey;

// Where the points lie, but for a share of them on each side.
SpraySurvey spray_survey(const Spray *spray, double outliers);
