// The plain fields.
#pragma once

#include "field/field.h"

// These two run from 0 to 1 and stay there beyond. `from` differs from `to`, and `radius` is not 0.
Field *field_linear(Vec from, Vec to);
Field *field_radial(Vec center, double radius);

// The point's x or y.
Field *field_coordinate(bool is_y);
// A table of values in reading order, laid over a box. There are none outside it.
Field *field_table(const Column *values, size_t cols, Box box);
