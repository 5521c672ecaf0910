#include "import/image.h"

#include "import/image_format.h"

static bool holds_at(const uint8_t *bytes, size_t size, size_t at, const char *mark, size_t count) {
  return at + count <= size && !memcmp(bytes + at, mark, count);
}

static ImageDecoder *decoder_for(const uint8_t *bytes, size_t size) {
  static const struct {
    const char *mark;
    size_t at, count;
    ImageDecoder *decoder;
  } SIGNATURES[] = {{"\x89PNG", 0, 4, image_decode_png}, {"\xff\xd8", 0, 2, image_decode_jpeg},
                    {"II*\0", 0, 4, image_decode_tiff},  {"MM\0*", 0, 4, image_decode_tiff},
                    {"II+\0", 0, 4, image_decode_tiff},  {"MM\0+", 0, 4, image_decode_tiff},
                    {"GIF8", 0, 4, image_decode_gif},    {"WEBP", 8, 4, image_decode_webp}};
  for (size_t i = 0; i < COUNT_OF(SIGNATURES); i++)
    if (holds_at(bytes, size, SIGNATURES[i].at, SIGNATURES[i].mark, SIGNATURES[i].count))
      return SIGNATURES[i].decoder;
  return NULL;
}

// HEIC and AVIF share a container, whose first box lists the "brands" that the file conforms to.
static bool has_brand(const uint8_t *bytes, size_t size, const char *start) {
  if (!holds_at(bytes, size, 4, "ftyp", 4)) return false;
  size_t end = image_read_unsigned(bytes, 4, false);
  for (size_t at = 8; at < end && at < size; at += 4)
    if (holds_at(bytes, size, at, start, strlen(start))) return true;
  return false;
}

static bool refuse(const uint8_t *bytes, size_t size, Error *error) {
  if (has_brand(bytes, size, "avif") || has_brand(bytes, size, "avis"))
    return fail(error, "it is an AVIF image, which craze does not read; convert it with "
                       "`avifdec photo.avif photo.png`");
  if (has_brand(bytes, size, "hei") || has_brand(bytes, size, "hev") ||
      has_brand(bytes, size, "mif1"))
    return fail(error, "it is a HEIC image, which craze does not read; convert it with "
                       "`heif-convert photo.heic photo.png`, or on a Mac with "
                       "`sips -s format png photo.heic --out photo.png`");
  return fail(error, "it is not a PNG, JPEG, TIFF, WebP or GIF; save it as one of those");
}

// Takes over `stored`.
static Bitmap *upright(Bitmap *stored, int orientation) {
  if (orientation < 2 || orientation > 8) return stored;
  bool swaps = orientation > 4;
  bool from_right = orientation == 2 || orientation == 3 || orientation >= 7;
  bool from_bottom = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
  size_t width = stored->width, height = stored->height;
  Bitmap *turned = bitmap_new_like(stored, swaps ? height : width, swaps ? width : height);
  for (size_t y = 0; y < height; y++) {
    size_t row = (from_bottom ? height - 1 - y : y) * width;
    for (size_t x = 0; x < width; x++)
      bitmap_set(turned, swaps ? x * height + y : y * width + x,
                 bitmap_get(stored, row + (from_right ? width - 1 - x : x)));
  }
  object_drop(stored);
  return turned;
}

Bitmap *image_decode(const uint8_t *bytes, size_t size, Error *error) {
  StoredImage image = {0};
  ImageDecoder *decoder = decoder_for(bytes, size);
  bool ok = decoder ? decoder(bytes, size, &image, error) : refuse(bytes, size, error);
  if (ok && !image_to_srgb(image.bitmap, &image.color))
    fail(error, "it has %s, so its colours are a guess; export it as sRGB",
         image.color.profile.count || image.color.model != IMAGE_CMYK
             ? "a colour profile that cannot be used"
             : "inks but no colour profile");
  array_free(&image.color.profile);
  memory_free(image.color.ink_alpha);
  if (!ok) {
    object_drop(image.bitmap);
    return NULL;
  }
  Bitmap *bitmap = upright(image.bitmap, image.orientation);
  bitmap_finish(bitmap);
  return bitmap;
}
