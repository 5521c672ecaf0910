#pragma once

#include "field/field.h"
#include "geom/shapes.h"

// The value of the topmost item that holds each point.
Field *field_of_items(const Shapes *shapes, const Column *values);
