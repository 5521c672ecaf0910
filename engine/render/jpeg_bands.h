// A JPEG whose bands are compressed apart, on any thread. Restart markers then join them into one
// image, whose blocks run on across the joints as if it had been compressed whole.
#pragma once

#include "base/text.h"

// All bands but the last have the same rows, and a multiple of this many.
enum { JPEG_BAND_ROWS = 16 };

// From four bytes a pixel: red, green, blue and one that is left out.
void jpeg_band_encode(const uint8_t *pixels, int width, int rows, int quality, Bytes *out);

// Adds the band with that index to the JPEG in `out`, which is `height` rows high in all and is
// complete after the two bytes of JPEG_END.
void jpeg_bands_add(Bytes *out, const Bytes *band, size_t index, int height);

#define JPEG_END "\xff\xd9"
