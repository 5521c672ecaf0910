// JPEG through stb_image_write, which needs the whole picture in memory. Transparency becomes
// white.
#include <stb_image_write.h>

#include "render/formats/format.h"
#include "render/raster/raster.h"

// The recipe lies in APP15 segments that begin with this, as many as it takes.
static const char RECIPE_TAG[] = "craze";

enum { QUALITY = 92, JFIF_HEADER_SIZE = 20, SEGMENT_ROOM = 65000 };

static void encode_band(void *context, Band band, Bytes *out) {
  (void)context;
  size_t count = (size_t)band.width * (size_t)band.height;
  array_reserve(out, 3 * count);
  pixels_on_white(band.pixels, count);
  for (size_t i = 0; i < count; i++)
    for (int shift = 16; shift >= 0; shift -= 8)
      out->at[out->count++] = (uint8_t)(band.pixels[i] >> shift);
}

static bool deliver_band(void *context, const Bytes *encoded) {
  array_append((Bytes *)context, encoded->at, encoded->count);
  return true;
}

static void collect(void *context, void *bytes, int size) {
  array_append((Bytes *)context, bytes, (size_t)size);
}

static void write_header(const Picture *picture, OutFile *file) {
  int dpi = (int)clamp(round(picture->dpi), 1, 65535);
  uint8_t density[] = {(uint8_t)(dpi >> 8), (uint8_t)dpi};
  outfile_write(file, "\xff\xd8\xff\xe0\0\x10JFIF\0\1\1\1", 14);
  outfile_write(file, density, 2);
  outfile_write(file, density, 2);
  outfile_write(file, "\0", 2); // No thumbnail.
  Bytes profile = srgb_profile();
  outfile_write(
      file,
      (uint8_t[]){0xff, 0xe2, (uint8_t)((profile.count + 16) >> 8), (uint8_t)(profile.count + 16)},
      4);
  outfile_write(file, "ICC_PROFILE\0\1\1", 14);
  outfile_write(file, profile.at, profile.count);
  array_free(&profile);
  for (const char *rest = picture->recipe; *rest;) {
    size_t size = strnlen(rest, SEGMENT_ROOM);
    size_t length = 2 + sizeof RECIPE_TAG + size;
    outfile_write(file, (uint8_t[]){0xff, 0xef, (uint8_t)(length >> 8), (uint8_t)length}, 4);
    outfile_write(file, RECIPE_TAG, sizeof RECIPE_TAG);
    outfile_write(file, rest, size);
    rest += size;
  }
}

static bool write_jpeg(const Picture *picture, OutFile *file, Error *error) {
  Bytes rgb = {0}, jpeg = {0};
  array_reserve(&rgb, 3 * (size_t)picture->width * (size_t)picture->height);
  raster_draw(picture, &(BandSink){encode_band, deliver_band, &rgb});
  bool ok = stbi_write_jpg_to_func(collect, &jpeg, picture->width, picture->height, 3, rgb.at,
                                   picture->quality ? picture->quality : QUALITY);
  if (ok) { // stb's own header has no resolution.
    write_header(picture, file);
    outfile_write(file, jpeg.at + JFIF_HEADER_SIZE, jpeg.count - JFIF_HEADER_SIZE);
  }
  array_free(&rgb);
  array_free(&jpeg);
  return ok || fail(error, "cannot encode %s as a JPEG", file->name.at);
}

static bool recognises(const char *head, size_t size) {
  return size >= 3 && !memcmp(head, "\xff\xd8\xff", 3);
}

static bool read_recipe(const char *bytes, size_t size, Text *recipe) {
  const uint8_t *data = (const uint8_t *)bytes;
  for (size_t at = 2; at + 4 <= size && data[at] == 0xff && data[at + 1] != 0xda;) {
    size_t length = (size_t)data[at + 2] << 8 | data[at + 3];
    if (length > size - at - 2) break;
    if (data[at + 1] == 0xef && length >= 2 + sizeof RECIPE_TAG &&
        !memcmp(bytes + at + 4, RECIPE_TAG, sizeof RECIPE_TAG))
      text_add(recipe, bytes + at + 4 + sizeof RECIPE_TAG, length - 2 - sizeof RECIPE_TAG);
    at += 2 + length;
  }
  return recipe->count > 0;
}

// Readers refuse a side over 65,500, and stb counts the picture's bytes in an int.
const Format JPEG_FORMAT = {"JPEG", {"jpg", "jpeg"}, true,       65500,
                            700e6,  write_jpeg,      recognises, read_recipe};
