// The painter's order for upright walls and level roofs.
#pragma once

#include "base/array.h"

// The heights that a face spans. A roof's are equal.
typedef struct {
  double low, high;
} Face;

// Somewhere, the face `over` hides the face `under`.
typedef struct {
  uint32_t under, over;
} Cover;

typedef ARRAY(Cover) Covers;

typedef void FacePainter(void *context, uint32_t face, double low, double high);

// Paints each face after those that it covers. A wall that is both before and behind a roof, as a
// tower in a courtyard is, comes in parts that meet at that roof's height. It uses up `faces`.
void faces_order(Face *faces, size_t count, const Covers *covers, FacePainter *paint,
                 void *context);
