// What a layer holds, as a paint. It is drawn in blocks as they are read, so it is never whole in
// memory.
#pragma once

#include "render/device.h"

Paint *paint_of_layer(const LayerPaintSpec *spec);
