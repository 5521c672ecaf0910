// Where a field crosses a level. The field is sampled on a grid that reaches a little beyond `box`,
// and each crossing is then found on the field itself.
#pragma once

#include "field/field.h"
#include "geom/shapes.h"

// One tidy item that covers where the field is at least `level`.
Shapes *isoline_area(const Field *field, double level, Box box, double step);

// One item of open lines, which end where the field has no value. A loop ends where it began.
Shapes *isoline_lines(const Field *field, double level, Box box, double step);
