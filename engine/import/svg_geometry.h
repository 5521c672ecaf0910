// SVG's lengths, transforms, viewports and basic shapes.
#pragma once

#include "geom/shapes.h"
#include "import/xml.h"

// In user units. A percentage is one of `whole`. NULL, "" and "auto" leave `length` as it is, and
// so does what cannot be read, which gives false.
bool svg_length(const char *text, double whole, double *length);

// What a percentage is of, in a length that runs neither across nor down.
static inline double svg_diagonal(Vec viewport) {
  return vec_length(viewport) / M_SQRT2;
}

// The lengths in two attributes.
void svg_read_pair(const Element *element, const char *x, const char *y, Vec whole, Vec *pair);

// NULL is the identity, and so is what cannot be read, which gives false.
bool svg_transform(const char *text, Matrix *matrix);

// False when the text, or the element's viewBox, is not a corner and a size above 0.
bool svg_box(const char *text, Box *box);
bool svg_view_box(const Element *element, Box *box);

// From a viewBox into `port`, as the element's preserveAspectRatio says.
Matrix svg_fit_view(const Element *element, Box view, Box port);

// Adds the element's contours, if it is a shape, to the item being built. A path or a list of
// points is drawn as far as it can be read, and false means that it ends early.
bool svg_add_shape(const Element *element, Vec viewport, Shapes *out, Error *error);
