// Reads PNG, JPEG, TIFF, WebP and GIF files.
#pragma once

#include "paint/bitmap.h"

// The format is told from the bytes. The picture is turned upright as the file says, and brought
// into sRGB. If its colours are only a guess, `error` says so though there is a picture.
Bitmap *image_decode(const uint8_t *bytes, size_t size, Error *error);
