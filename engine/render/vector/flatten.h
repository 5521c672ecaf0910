// Whatever a PDF or an SVG cannot say exactly becomes pixels from the painter, and neighbours in
// the stack share one image.
#pragma once

#include "render/picture.h"

// The same picture, with each such run of nodes as one fill, or for a press as opaque.h says. The
// result and what it needs go into `made`, and borrow from the picture's scene.
const Scene *scene_flattened(const Picture *picture, const Device *device, Scenes *made);
