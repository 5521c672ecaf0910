// Draws the steps that touch one tile.
#pragma once

#include "render/raster/bins.h"
#include "render/raster/workspace.h"

// The workspace lies on the tile, and holds the result.
const Surface *tile_draw(Workspace *space, const Plan *plan, const Bins *bins, int col, int row);

// Whether a plan has only opaque marks on opaque paper. cairo paints those straight into bytes.
bool tile_can_be_plain(const Plan *plan);
void tile_draw_plain(const Plan *plan, const Bin *bin, PixelBox box, uint32_t *pixels,
                     size_t stride);
