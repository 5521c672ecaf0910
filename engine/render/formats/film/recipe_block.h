// How a GIF, an MP4 or a WebP holds its recipe: as a GIF's application extension, which the other
// two wrap in a box or a chunk that players pass over.
#pragma once

#include "render/formats/format.h"

// Appends the block for the recipe in a frame's PNG.
void recipe_block_add(Bytes *block, const char *png, size_t size);
