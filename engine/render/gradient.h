// Gradients for vector files.
#pragma once

#include <cairo.h>

#include "paint/paint.h"

void gradient_set_source(cairo_t *cr, const Gradient *gradient, const Matrix *to_device,
                         double opacity);
