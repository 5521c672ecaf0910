// The cairo calls that every format shares: painting a traced path, and laying a layer down.
#pragma once

#include "render/plan.h"
#include "render/trace.h"

cairo_matrix_t pen_matrix(Matrix matrix);
void pen_set_color(cairo_t *cr, Rgba color);

// Traces one contour of the step as its fill or stroke needs it. `reach` is from step_reach.
void pen_trace(Tracer *tracer, const Step *step, const Contour *contour, double reach);

// Fills or strokes the traced path, and clears it.
void pen_draw(Tracer *tracer, const Step *step, Style style);

// Paints a layer's contents, which are the source, through the current clip.
void pen_lay_group(cairo_t *cr, double opacity, int blend);

// Gives up when cairo has failed. Only a lack of memory can bring that about.
void pen_check(cairo_status_t status);
