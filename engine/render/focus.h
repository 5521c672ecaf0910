// Tells the paints and fields that have a lens what is about to be drawn.
#pragma once

#include "render/plan.h"

// `to_pixels` maps the plan's device to the grid of pixels that shaders will be asked for.
void plan_focus(const Plan *plan, Matrix to_pixels);
