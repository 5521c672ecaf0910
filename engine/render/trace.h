// Hands contours to cairo in device coordinates, leaving out what cannot be seen.
//
// cairo's fixed-point numbers lose geometry that reaches tens of thousands of pixels away, and its
// time goes on every edge that it is given, so both are cut here.
#pragma once

#include <cairo.h>

#include "geom/shapes.h"

// How far beyond the view geometry may reach uncut.
#define TRACE_GUARD 8000.0

// A thinner stroke, in pixels, would fall between cairo's samples.
#define HAIRLINE 0.25

typedef struct {
  cairo_t *cr;
  Box view;
  bool is_draft; // Points that lie close together are left out.
  bool keeps_curves;
  bool
      needs_tangents; // A line's caps or joins follow its exact direction, which chords would miss.
  double tangle;      // The length of the long, slanting edges in the path.
  Points line, spare; // Scratch space, which tracer_free releases.
} Tracer;

// The contour, closed, for filling.
void trace_area(Tracer *tracer, const Shapes *shapes, const Contour *contour, const Matrix *matrix);

// The contour for a stroke that paints up to `reach` from it.
void trace_line(Tracer *tracer, const Shapes *shapes, const Contour *contour, const Matrix *matrix,
                double reach);

// Whether the path's edges may cross so often that cairo's time would be quadratic in their count.
static inline bool trace_is_tangled(const Tracer *tracer) {
  return tracer->tangle > greater(20000, box_width(tracer->view) * box_height(tracer->view));
}

void tracer_free(Tracer *tracer);
