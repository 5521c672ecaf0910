// Fills in a row become one set, so that cells that are filled one by one show no seams either.
#pragma once

#include "render/style.h"

// Between fainter fills than this, a seam is under one level deep.
#define SEAMS_SHOW_ABOVE 0.1

typedef struct {
  const Node *nodes;
  size_t count;
  size_t tried; // No fills before this node tile an area that has not been found.
} Gatherer;

// With a count above 1, the caller owns the draw's objects. Its paint is NULL when the fills never
// overlap, and no one paint serves them all.
typedef struct {
  size_t count;
  Draw draw;
} Gathered;

// From that node on.
Gathered gather_fills(Gatherer *gatherer, size_t first);

// For each fill, a colour that is like its paint. It is clear unless the fill is opaque.
Paint *gather_typical_colors(const Node *nodes, size_t count);
