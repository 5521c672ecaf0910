// Sizes and places of items. Curves are measured as curves.
#pragma once

#include "geom/shapes.h"

// Positive when the points run clockwise.
double ring_signed_area(const Vec *points, size_t count);
int ring_winding(const Vec *points, size_t count, Vec point);

// A quick test that may say no of a large ring that does not cross itself.
bool ring_is_surely_simple(const Vec *points, size_t count);

bool item_has_contour(const Shapes *shapes, size_t item, bool closed);

double contour_length(const Shapes *shapes, const Contour *contour);

// The area of a tidy item, negative when it runs anticlockwise.
double item_signed_area(const Shapes *shapes, size_t item);
double item_length(const Shapes *shapes, size_t item);
Box item_bounds(const Shapes *shapes, size_t item);
Box shapes_bounds(const Shapes *shapes);

// The centre of mass of tidy items from `first` up to `end`: of their area, or else of their
// lines, or else of their points. NaN when they are empty.
Vec items_centroid(const Shapes *shapes, size_t first, size_t end);

// The outline counts as inside.
bool item_contains(const Shapes *shapes, size_t item, Vec point);
