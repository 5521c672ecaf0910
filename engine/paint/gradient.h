// The geometry of gradients, as SVG and PDF define it.
#pragma once

#include "paint/paint.h"

// The position along the ramp at each point. A gradient that repeats leaves it to be wrapped.
Field *gradient_field(const Gradient *gradient);

// Neither of a radial gradient's circles holds the other, so it paints only the cone that touches
// both. The circles must not touch from within.
bool gradient_is_cone(const Gradient *gradient);

// `matrix` keeps proportions.
Gradient gradient_moved(Gradient gradient, Matrix matrix);
