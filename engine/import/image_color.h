// Bringing an image's pixels into sRGB.
#pragma once

#include "paint/bitmap.h"

// What a file says of its colours.
typedef struct {
  Bytes profile;
  double gamma;        // A PNG's own, or 0.
  double primaries[8]; // A PNG's white, red, green and blue as x and y, or zeros.
  bool has_inks;       // Its texels hold amounts of C, M, Y and K.
} ImageColor;

// Returns false when that cannot be honoured. The pixels are then taken as sRGB, or as ideal inks.
bool image_to_srgb(Bitmap *bitmap, const ImageColor *color);
