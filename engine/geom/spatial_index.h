// Points and shapes, added one by one and found by their distance. Unlike other objects, it
// changes.
#pragma once

#include "geom/shapes.h"

typedef struct SpatialIndex SpatialIndex;

extern const ObjectType SPATIAL_INDEX_TYPE;

SpatialIndex *spatial_index_new(void);

// With `shape` NULL it adds the point. Ids count from 0, and it returns the new one.
size_t spatial_index_add(SpatialIndex *index, Vec point, const Shapes *shape);

// The ids within `reach`, in ascending order, until the next call. A shape's inside is at distance
// 0.
const Indices *spatial_index_near(SpatialIndex *index, Vec point, double reach);

// The id of the nearest, or NONE.
uint32_t spatial_index_nearest(SpatialIndex *index, Vec point, double *distance);
