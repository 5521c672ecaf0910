// Whatever a PDF or an SVG cannot say exactly becomes pixels from the painter, and neighbours in
// the stack share one image.
#pragma once

#include "render/device.h"

// The same picture, with each such run of nodes as one fill. It borrows from the scene. With
// `shares_preparations`, what a plan prepares is left for that plan to prepare.
Scene *scene_flattened(const Scene *scene, const Device *device, bool shares_preparations);
