// The cairo calls that every format shares: painting a traced path.
#pragma once

#include "render/shade.h"
#include "render/step.h"
#include "render/trace.h"

cairo_matrix_t pen_matrix(Matrix matrix);
void pen_set_color(cairo_t *cr, Rgba color);

// Traces one contour of the step as its fill or stroke needs it. `reach` is from step_reach.
void pen_trace(Tracer *tracer, const Step *step, const Contour *contour, double reach);

// Fills or strokes the traced path with the current source, and clears it. `width` is on the
// device.
void pen_draw(Tracer *tracer, const Step *step, double width);

// `blend` is an index of BLEND_NAMES.
void pen_set_blend(cairo_t *cr, int blend);

// Gives up when cairo has failed. Only a lack of memory can bring that about.
void pen_check(cairo_status_t status);

// cairo's context for pixels that lie at `box` in the picture.
cairo_t *pen_context_on(void *pixels, cairo_format_t format, PixelBox box, size_t stride);
void pen_context_free(cairo_t *cr);
