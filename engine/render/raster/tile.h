// Draws one band's pieces onto one cairo image surface.
#pragma once

#include "render/raster/bins.h"
#include "render/raster/surface.h"

// The surface lies within the band, and is ARGB.
void tile_draw(const Plan *plan, const Bin *bin, Surface *surface);
