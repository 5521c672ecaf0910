// A layer's effects, as paints that every format can draw. The caller drops each.
#pragma once

#include "render/device.h"

// `matrix` leads from the layer's own coordinates to the device.
LayerPaintSpec effects_source(const Device *device, const Layer *layer, Matrix matrix);

// What the layer holds, warped and blurred. `shown` is the part of it that will be read.
Paint *effects_picture(const Device *device, LayerPaintSpec source, Box shown);
Paint *effects_shadow(const Effects *all, const Paint *picture);

// Its alpha is the share of the layer that shows.
Paint *effects_mask(const Field *mask);
