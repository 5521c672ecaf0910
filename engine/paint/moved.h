// Paints that are moved by a matrix or pushed by two fields, as field/moved.h has it for fields.
#pragma once

#include "paint/paint.h"

// The paint has a kind. A gradient stays one unless the matrix changes its proportions.
Paint *paint_moved(const Paint *paint, Matrix matrix);
Paint *paint_warped(const Paint *paint, const Field *dx, const Field *dy);
