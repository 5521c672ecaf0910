// Names a tile by all that its pixels depend on, so that two tiles with one key look the same.
#pragma once

#include "render/raster/bins.h"
#include "render/shade.h"

// One for each step of a compiled plan. The caller frees them.
Hash *step_keys(const Plan *plan);

// `pixel_size` is in bytes, and tells one form of the same pixels from another.
Hash tile_key(const Plan *plan, const Hash *steps, const Bin *bin, PixelBox box, size_t pixel_size);
