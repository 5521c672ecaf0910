// What plan.c and effects.c share while a plan is made. `matrix` leads from a layer's own
// coordinates to the device, `visible` is on the device, and each returns the box that it touches.
#pragma once

#include "render/plan.h"

// The plan takes over the object, and gives it back.
void *plan_keep(Plan *plan, void *object);

Box plan_nodes(Plan *plan, const Layer *layer, Matrix matrix, Box visible);

// Fills the pixels round a box of the paint's own coordinates. It adds no step if none is visible.
Box plan_paint(Plan *plan, const Paint *paint, Box box, Matrix matrix, Box visible);

// As plan_nodes, for the canvas or an isolated layer. Neither PDF nor SVG can add light, so there
// an image stands for each "add" layer together with what lies under it.
Box plan_isolated(Plan *plan, const Layer *layer, Rgba background, Matrix matrix, Box visible);

// As plan_isolated, with the layer's effects.
Box plan_effects(Plan *plan, const Layer *layer, Matrix matrix, Box visible);
