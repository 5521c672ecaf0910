// A scene laid out for one device: a flat list of steps, with everything decided that the formats
// must agree on. Raster and vector output both draw a plan, through pen.h and trace.h.
#pragma once

#include "render/device.h"
#include "render/step.h"

typedef struct {
  Device device;
  Rgba background;
  ARRAY(Step) steps;
  ARRAY(void *) objects; // Made for this plan.
  ARRAY(void *) blocks;
  Preparations preparations; // Unless it was given some to share.
  uint32_t clip;             // While it is made: for the steps to come.
  Map costly_uses;           // For a SampleCache.
} Plan;

// The plan borrows from the scene.
Plan plan_make(const Scene *scene, Device device);
// Of what a layer holds, as if it were the canvas.
Plan plan_make_from(const Layer *layer, Rgba background, Device device);
void plan_free(Plan *plan);

// Gives each step its shader, and prepares what those need. `to_pixels` maps the device to the grid
// of pixels that will be shaded. `shared` may be NULL.
void plan_compile(Plan *plan, Matrix to_pixels, Preparations *shared);
