// JPEG through stb_image_write, a band at a time. Transparency becomes white.
#include "render/formats/format.h"
#include "render/jpeg_bands.h"
#include "render/raster/raster.h"

// The recipe lies in APP15 segments that begin with this, as many as it takes.
static const char RECIPE_TAG[] = "craze";

enum { QUALITY = 92, JFIF_HEADER_SIZE = 20, SEGMENT_ROOM = 65000 };

typedef struct {
  const Picture *picture;
  OutFile *file;
  size_t bands; // Written so far.
} Jpeg;

static void encode_band(void *context, Band band, Bytes *out) {
  int quality = ((const Jpeg *)context)->picture->quality;
  size_t count = (size_t)band.width * (size_t)band.height;
  pixels_on_white(band.pixels, count);
  for (size_t i = 0; i < count; i++) band.pixels[i] = __builtin_bswap32(band.pixels[i] << 8);
  jpeg_band_encode((const uint8_t *)band.pixels, band.width, band.height,
                   quality ? quality : QUALITY, out);
}

static bool deliver_band(void *context, const Bytes *encoded) {
  Jpeg *jpeg = context;
  Bytes joined = {0};
  size_t skipped = jpeg->bands ? 0 : JFIF_HEADER_SIZE; // stb's own header has no resolution.
  jpeg_bands_add(&joined, encoded, jpeg->bands++, jpeg->picture->height);
  bool ok = outfile_write(jpeg->file, joined.at + skipped, joined.count - skipped);
  array_free(&joined);
  return ok;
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
  (void)error;
  write_header(picture, file);
  raster_draw(picture, &(BandSink){encode_band, deliver_band, &(Jpeg){picture, file, 0}});
  outfile_write(file, JPEG_END, 2);
  return true;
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

// Readers refuse a side over 65,500.
const Format JPEG_FORMAT = {"JPEG",     {"jpg", "jpeg"}, true,       65500, RASTER_MAX_PIXELS,
                            write_jpeg, recognises,      read_recipe};
