#pragma once

#include "field/field.h"
#include "geom/shapes.h"

// The value of the topmost item that holds each point.
Field *field_of_items(const Shapes *shapes, const Column *values);

// Such a field owns a field of the items' numbers, from 0, which all fields of those shapes have
// alike, and then its column.
extern const FieldKind ITEMS_KIND;

static inline double items_look_up(const Field *field, double number) {
  return isnan(number) ? NAN : ((const Column *)field->owns[1])->at[(size_t)number];
}

Interval items_bound(const Field *field, Interval numbers);
