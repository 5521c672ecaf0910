// A field, coloured by a ramp.
#pragma once

#include "paint/paint.h"

Paint *paint_field(const Ramp *ramp, const Mapping *mapping, const Field *field);
Paint *paint_gradient(Gradient gradient);
