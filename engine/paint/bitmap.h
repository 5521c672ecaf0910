// A picture in memory, as a paint and as fields.
#pragma once

#include "paint/paint.h"

// Red, green, blue and alpha, premultiplied once the bitmap is finished.
typedef uint8_t Texel __attribute__((vector_size(4)));
typedef uint16_t WideTexel __attribute__((vector_size(8)));

typedef struct Bitmap {
  Object object;
  size_t width, height;
  Texel *texels;          // NULL if it has 16 bits a channel.
  WideTexel *wide_texels; // NULL if it has 8.
  struct Bitmap *half;    // The same at half the size, or NULL.
  Hash digest;
} Bitmap;

extern const ObjectType BITMAP_TYPE;

Bitmap *bitmap_new(size_t width, size_t height);
Bitmap *bitmap_new_wide(size_t width, size_t height);
Bitmap *bitmap_new_like(const Bitmap *model, size_t width, size_t height); // With as many bits.

// These three serve code that works at either depth. `index` counts texels, row by row.
static inline uint16_t bitmap_max_level(const Bitmap *bitmap) {
  return bitmap->texels ? UINT8_MAX : UINT16_MAX;
}

static inline WideTexel bitmap_get(const Bitmap *bitmap, size_t index) {
  return bitmap->texels ? __builtin_convertvector(bitmap->texels[index], WideTexel)
                        : bitmap->wide_texels[index];
}

static inline void bitmap_set(Bitmap *bitmap, size_t index, WideTexel levels) {
  if (bitmap->texels)
    bitmap->texels[index] = __builtin_convertvector(levels, Texel);
  else
    bitmap->wide_texels[index] = levels;
}

void *bitmap_row(Bitmap *bitmap, size_t y);

// Call it once, when the texels hold their colours with plain alpha.
void bitmap_finish(Bitmap *bitmap);

// These lay it over `box`, which has an area. Outside that there is no colour and no value.
Paint *bitmap_paint(const Bitmap *bitmap, Box box);
Field *bitmap_lightness(const Bitmap *bitmap, Box box); // As it looks on white.
Field *bitmap_alpha(const Bitmap *bitmap, Box box);
