// Cubic curves: making them from arcs, and flattening them into straight edges.
#pragma once

#include "geom/shapes.h"

Vec curve_point(const Vec curve[4], double t);

// Appends points after the curve's first that stay within `tolerance` of it.
void curve_flatten(const Vec curve[4], double tolerance, Points *out);

// How far a flat copy of something this large may stray: a hundredth of a unit, and less for
// small things, which may be scaled up later.
double flatness_for(double size);

// Replaces `out` with the contour's points, its curves flattened.
void contour_flatten(const Shapes *shapes, const Contour *contour, Points *out);

// The same items without curves.
Shapes *shapes_flat(const Shapes *shapes);

// Continues the contour along the image of the unit circle under `ellipse`, from the point that
// it has reached at angle `from` through `sweep` degrees.
void shapes_arc_to(Shapes *shapes, const Matrix *ellipse, double from, double sweep);

void shapes_add_rect(Shapes *shapes, Box box);
void shapes_add_ellipse(Shapes *shapes, Vec center, Vec radii);
