// A smooth field through the values of a grid's cells.
#pragma once

#include "field/evolve_rule.h"

// It has no values outside `within`. `values` is laid out as the grid says, and is copied.
Field *field_of_cells(const CellGrid *grid, const double *values, const Shapes *within);
