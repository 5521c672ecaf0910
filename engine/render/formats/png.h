// PNG for other formats to embed.
#pragma once

#include "render/raster/raster.h"

// Appends a whole PNG file round rows that are already filtered and deflated.
void png_wrap(int width, int height, size_t channels, const Bytes *zlib, Bytes *out);

void png_add_chunk(Bytes *out, const char *type, const void *data, size_t size);

static inline uint32_t png_number(const char *bytes) {
  uint32_t number = 0;
  memcpy(&number, bytes, sizeof number);
  return __builtin_bswap32(number);
}
