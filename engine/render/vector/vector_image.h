// A shaded paint in a vector file: images on the picture's pixel grid, clipped to the shapes.
#pragma once

#include "render/vector/vector.h"

// `view` is the device's extent.
void vector_draw_image(const Picture *picture, Box view, VectorSink *sink, ItemRange items,
                       Style style);
