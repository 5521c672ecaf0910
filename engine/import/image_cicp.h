// Colour spaces that are named by the code points of ITU-T H.273, as in a PNG's cICP chunk.
#pragma once

#include "import/image_format.h"

// The codes are for the primaries, the transfer function, the matrix and the range. Known ones
// replace whatever else the file says of its colours. It fails and warns as a decoder does.
bool image_apply_cicp(StoredImage *image, const uint8_t codes[4], Error *error);
