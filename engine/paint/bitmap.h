// A picture in memory, as a paint and as fields.
#pragma once

#include "paint/paint.h"

// Red, green, blue and alpha, premultiplied once the bitmap is finished.
typedef uint8_t Texel __attribute__((vector_size(4)));

typedef struct Bitmap {
  Object object;
  size_t width, height;
  Texel *texels;
  struct Bitmap *half; // The same at half the size, or NULL.
  Hash digest;
} Bitmap;

extern const ObjectType BITMAP_TYPE;

Bitmap *bitmap_new(size_t width, size_t height);

// Call it once, when the texels hold their colours with plain alpha.
void bitmap_finish(Bitmap *bitmap);

// These lay it over `box`, which has an area. Outside that there is no colour and no value.
Paint *bitmap_paint(const Bitmap *bitmap, Box box);
Field *bitmap_lightness(const Bitmap *bitmap, Box box); // As it looks on white.
Field *bitmap_alpha(const Bitmap *bitmap, Box box);
