// The cells along a line, for a route (route.h) that follows it.
#pragma once

#include "maze/path.h"

typedef struct {
  double along; // The length of the line up to its nearest point. NaN for a cell that is far off.
  double off;   // From that point.
  double pitch;
  uint32_t contour;
} BandCell;

typedef struct {
  BandCell *cells; // By node.
  Indices ends;    // The nodes at the start and at the end of each contour.
  size_t count;    // Of the contours.
} LineBand;

// Whatever it returns, call line_band_free.
bool line_band_make(LineBand *band, const Layout *layout, const Shapes *line, Error *error);
void line_band_free(LineBand *band);

// Continues a path that has reached a contour's start, as far as its end.
bool line_band_follow(const LineBand *band, size_t contour, Path *path);
