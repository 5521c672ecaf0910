// Reads PNG and JPEG files.
#pragma once

#include "paint/bitmap.h"

// The kind is told from the bytes. The picture is turned upright as its EXIF data says.
Bitmap *image_decode(const uint8_t *bytes, size_t size, Error *error);
