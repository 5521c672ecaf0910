// Draws one band's pieces onto one cairo image surface.
#pragma once

#include "render/raster/bins.h"
#include "render/shade.h"

// `pixels` is the tile's top left, in premultiplied ARGB with `stride` pixels to a row.
void tile_draw(const Plan *plan, const Bin *bin, int samples, PixelBox box, uint32_t *pixels,
               size_t stride);
