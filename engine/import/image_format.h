// A decoder for each image format, and what they share.
#pragma once

#include "import/image_color.h"

// A picture as its file has it: in its own colours, with plain alpha, and not yet upright.
typedef struct {
  Bitmap *bitmap;
  ImageColor color;
  int orientation; // From 1 to 8, as in EXIF. Any other number means upright.
} StoredImage;

// Fills in a zeroed `image`, whose parts the caller frees even after a failure. A decoder that
// succeeds may leave a warning in `error`.
typedef bool ImageDecoder(const uint8_t *bytes, size_t size, StoredImage *image, Error *error);

ImageDecoder image_decode_png, image_decode_jpeg, image_decode_tiff, image_decode_webp,
    image_decode_gif;

// Gives the image a clear bitmap that can hold `bits` a channel, unless it is empty or too large.
bool image_allocate(StoredImage *image, size_t width, size_t height, int bits, Error *error);

// Fills in the error and returns false.
bool image_damaged(Error *error, const char *format_name, const char *cause);

size_t image_read_unsigned(const uint8_t *at, int size, bool is_little_endian);

// The data may begin with "Exif" and two NULs, as in a JPEG.
int image_exif_orientation(const uint8_t *exif, size_t size);
