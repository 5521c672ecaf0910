// How far marks and layers can reach, found without planning them. The boxes may be loose, and
// leave out the pixel or two that anti-aliasing adds.
#pragma once

#include "scene/scene.h"

// It holds all that a script can draw.
#define BOX_EVERYWHERE ((Box){-1e13, -1e13, 1e13, 1e13})

// Half the greatest width of a stroke whose item has this width.
double stroke_radius(const Stroke *stroke, double width);

// How far it can reach from its centre line, with its caps and corners.
double stroke_reach(const Stroke *stroke, double width);

// In the coordinates of the layer that holds it. A layer that no picture shows has none.
Box draw_extent(const Draw *draw);
Box node_extent(const Node *node);

// These are in the layer's own coordinates, before its effects and after its warp and blur.
Box layer_content_extent(const Layer *layer);
Box layer_picture_extent(const Layer *layer, Box content);

// Of the shadow that such a picture casts.
Box layer_shadow_extent(const Layer *layer, Box picture);
