// What must be worked out whole before it is painted, such as a flame. A plan owns these, so
// drawing never writes to a scene.
#pragma once

#include "base/map.h"
#include "base/object.h"
#include "geom/vec.h"

// Returns an object, or NULL if it needs none, for painting `area` with pixels that wide.
typedef void *Preparer(const void *owner, Box area, double pixel);

typedef struct {
  const void *owner; // A field or a paint.
  Preparer *prepare;
  Box wanted_area, area; // The first is empty until it is requested.
  double wanted_pixel, pixel;
  void *made;
} Preparation;

// A zeroed one is empty. It may serve one plan after another, which then share what still fits.
typedef struct {
  ARRAY(Preparation *) all;
  Map by_owner;
} Preparations;

Preparation *preparations_find(Preparations *list, const void *owner, Preparer *prepare);
void preparation_request(Preparation *preparation, Box area, double pixel);

// Makes what has been requested since the last call.
void preparations_make(const Preparations *list);
void preparations_free(Preparations *list);
