#include "render/jpeg_bands.h"

#include <stb_image_write.h>

enum { FRAME = 0xc0, RESTART = 0xd0, SCAN = 0xda, INTERVAL = 0xdd };

static void collect(void *context, void *bytes, int size) {
  array_append((Bytes *)context, bytes, (size_t)size);
}

void jpeg_band_encode(const uint8_t *pixels, int width, int rows, int quality, Bytes *out) {
  stbi_write_jpg_to_func(collect, out, width, rows, 4, pixels, quality);
}

static int number_at(const uint8_t *bytes) {
  return bytes[0] << 8 | bytes[1];
}

static size_t find_segment(const Bytes *jpeg, uint8_t marker) {
  size_t at = 2;
  while (jpeg->at[at + 1] != marker) at += 2 + (size_t)number_at(jpeg->at + at + 2);
  return at;
}

void jpeg_bands_add(Bytes *out, const Bytes *band, size_t index, int height) {
  size_t from = find_segment(band, SCAN);
  if (index) {
    from += 2 + (size_t)number_at(band->at + from + 2);
    array_append(out, ((uint8_t[]){0xff, (uint8_t)(RESTART + (index - 1) % 8)}), 2);
  } else {
    array_append(out, band->at, from);
    uint8_t *frame = out->at + out->count - from + find_segment(band, FRAME);
    int side = 8 * (frame[11] >> 4); // Of a block, which is larger if the colours are subsampled.
    int blocks =
        (number_at(frame + 5) + side - 1) / side * ((number_at(frame + 7) + side - 1) / side);
    frame[5] = (uint8_t)(height >> 8);
    frame[6] = (uint8_t)height;
    array_append(out, ((uint8_t[]){0xff, INTERVAL, 0, 4, (uint8_t)(blocks >> 8), (uint8_t)blocks}),
                 6);
  }
  array_append(out, band->at + from, band->count - from - 2);
}
