// The distance to a shape.
#pragma once

#include "field/field.h"
#include "geom/shapes.h"

// The distance to its outline or its lines, negative inside. An empty shape gives no values.
Field *field_distance(const Shapes *shapes);
