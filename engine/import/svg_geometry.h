// SVG's lengths, transforms, viewports and basic shapes.
#pragma once

#include "geom/shapes.h"
#include "import/xml.h"

// In user units. A percentage is one of `whole`. NULL, "" and "auto" leave `length` as it is.
bool svg_length(const char *text, double whole, double *length, Error *error);

// The lengths in two attributes.
bool svg_read_pair(const Element *element, const char *x, const char *y, Vec whole, Vec *pair,
                   Error *error);
// NULL is the identity.
bool svg_transform(const char *text, Matrix *matrix, Error *error);

// False when the element has no usable viewBox.
bool svg_view_box(const Element *element, Box *box);

// From a viewBox into `port`, as the element's preserveAspectRatio says.
Matrix svg_fit_view(const Element *element, Box view, Box port);

// Adds the element's contours, if it is a shape, to the item being built.
bool svg_add_shape(const Element *element, Vec viewport, Shapes *out, Error *error);
