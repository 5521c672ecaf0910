#include "import/image_format.h"

bool image_allocate(StoredImage *image, size_t width, size_t height, int bits, Error *error) {
  if (!width || !height) return fail(error, "it has no pixels; export it again");
  if ((double)width * (double)height > 5e8)
    return fail(error, "it has %zu x %zu pixels, over the limit of 500 million; scale it down",
                width, height);
  image->bitmap = bits > 8 ? bitmap_new_wide(width, height) : bitmap_new(width, height);
  return true;
}

bool image_damaged(Error *error, const char *format_name, const char *cause) {
  return fail(error, "the %s is damaged (%s); export it again", format_name, cause);
}

size_t image_read_unsigned(const uint8_t *at, int size, bool is_little_endian) {
  size_t value = 0;
  for (int i = 0; i < size; i++) value = value << 8 | at[is_little_endian ? size - 1 - i : i];
  return value;
}

// EXIF data is a TIFF directory, whose tag 0x112 is the orientation.
int image_exif_orientation(const uint8_t *exif, size_t size) {
  if (size >= 6 && !memcmp(exif, "Exif\0", 6)) {
    exif += 6;
    size -= 6;
  }
  if (size < 8) return 1;
  bool little = exif[0] == 'I';
  size_t at = image_read_unsigned(exif + 4, 4, little);
  size_t entries = at + 2 <= size ? image_read_unsigned(exif + at, 2, little) : 0;
  for (at += 2; entries-- && at + 12 <= size; at += 12)
    if (image_read_unsigned(exif + at, 2, little) == 0x112)
      return (int)image_read_unsigned(exif + at + 8, 2, little);
  return 1;
}
