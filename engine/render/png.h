// PNG for other formats to embed.
#pragma once

#include "render/raster.h"

// Appends a whole PNG file with an alpha channel.
void png_encode_image(Band image, Bytes *out);
