// The bridge to GEOS, for the files of this folder. Main thread only.
//
// GEOS sees areas alone. Its results are rounded and put in one order on the way back, because its
// versions differ in their last bits and in where they start a ring.
#pragma once

#define GEOS_USE_ONLY_R_API
#include <geos_c.h>

#include "geom/shapes.h"

typedef ARRAY(GEOSGeometry *) Geometries;

GEOSContextHandle_t geos(void);

// Passes a result through, or gives up with GEOS's reason when it is NULL.
GEOSGeometry *geos_checked(GEOSGeometry *result);
void geos_free(GEOSGeometry *geometry);

// Takes over the parts and empties the list.
GEOSGeometry *geos_collect(int type, Geometries *parts);

GEOSGeometry *geos_line(const Vec *points, size_t count, bool closed);

// What the item covers. A tidy item is trusted unless `distrust` is set.
GEOSGeometry *geos_area(const Shapes *shapes, size_t item, bool distrust);

// What the closed contours cover when each crossing toggles inside and outside.
GEOSGeometry *geos_area_even_odd(const Shapes *shapes, size_t item);

// Adds the polygons in `geometry` to the item being built, each outline before its holes.
void geos_add_area(Shapes *shapes, const GEOSGeometry *geometry);

// What its coordinates are rounded to: 2^-16, or less for a drawing too small for that.
double geos_grid(const GEOSGeometry *geometry);
