// Points spread evenly but without a pattern: Poisson discs.
#pragma once

#include "base/error.h"
#include "field/field.h"
#include "geom/region.h"

// No two points are closer than the lesser of their spacings. There are none where the field has
// no value. The caller frees `points`, also after a failure.
bool scatter_points(const Region *region, const Field *spacing, uint64_t seed, Points *points,
                    Error *error);
