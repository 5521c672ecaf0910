// Whatever scatters points over a plane: a chaos game, or the orbits of an attractor.
#pragma once

#include "base/hash.h"
#include "base/object.h"
#include "geom/vec.h"
#include "paint/color.h"

enum { POINT_BATCH = 1 << 17 };

typedef struct {
  float x, y;
  Rgba color; // Its alpha is how much it counts. 0 for a point that was lost.
} ColoredPoint;

typedef struct PointSource PointSource;

// Each kind begins with this.
struct PointSource {
  Object object;
  Hash digest;
  uint64_t seed;
  // Makes POINT_BATCH points, from any thread. They depend on the batch's number alone.
  void (*make)(const PointSource *source, size_t batch, ColoredPoint *points);
};

extern const ObjectType POINT_SOURCE_TYPE;

typedef struct {
  Box box;      // Empty when every point was lost.
  double cover; // How evenly the points fill it, from 0 to 1.
} PointSurvey;

// Where the points lie, but for a share of them on each side.
PointSurvey point_source_survey(const PointSource *source, double outliers);
