// Fields that are moved by a matrix or pushed by two other fields, and what paints share of that.
#pragma once

#include "field/field.h"

// It owns its source. A warped field owns its source, and then the two pushes.
typedef struct {
  Field field;
  Matrix back;
} MovedField;

extern const FieldKind MOVED_KIND, WARPED_KIND;

// The matrix can be inverted.
Field *field_moved(const Field *field, Matrix matrix);

// The value at p comes from p - (dx, dy). A missing push is 0.
Field *field_warped(const Field *field, const Field *dx, const Field *dy);

// Where the values within a box can come from, given the bounds of the two pushes there.
Box warp_source(Box box, Interval dx, Interval dy);

// The farthest that the fields push the points of a survey of the box.
double warp_reach(const Field *dx, const Field *dy, Box box);

// The most that a warp enlarges anything in the area, by a coarse survey. It is at least 1.
double warp_stretch(const Field *dx, const Field *dy, Box area);

// As warp_source, but within reason where the bounds are loose: the area to prepare.
Box warp_area(const Field *dx, const Field *dy, Box box);

// How far the push of a warped paint may be off, as a share of a pixel.
#define PUSH_TOLERANCE 0.01
