// How far a layer's marks can reach, found without planning them. The boxes may be loose, and leave
// out the pixel or two that anti-aliasing adds.
#pragma once

#include "scene/scene.h"

// These are in the layer's own coordinates, before its effects and after its warp and blur.
Box layer_content_extent(const Layer *layer);
Box layer_picture_extent(const Layer *layer, Box content);

// Of the shadow that such a picture casts.
Box layer_shadow_extent(const Layer *layer, Box picture);
