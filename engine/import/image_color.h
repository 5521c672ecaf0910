// Bringing an image's pixels into sRGB.
#pragma once

#include "paint/bitmap.h"

// What the channels of a texel hold.
typedef enum {
  IMAGE_RGB,  // Or a grey three times, and then alpha.
  IMAGE_CMYK, // Amounts of ink.
  IMAGE_LAB,  // L*, a* and b* in the encoding of ICC version 4, and then alpha.
} ImageModel;

// What a file says of its colours. A profile overrides the gamma and the primaries.
typedef struct {
  ImageModel model;
  Bytes profile;
  double gamma;        // The power that encodes light, such as 1 / 2.4, or 0 for sRGB's curve.
  double primaries[8]; // White, red, green and blue as x and y, or zeros for sRGB's.
  uint16_t *ink_alpha; // A level for each texel, which four inks leave no room for. NULL if opaque.
} ImageColor;

// Returns false when that cannot be honoured. The pixels are then taken as sRGB, or as ideal inks.
bool image_to_srgb(Bitmap *bitmap, const ImageColor *color);
