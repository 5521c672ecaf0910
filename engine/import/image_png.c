// PNG, through libpng.
#include <png.h>
#include <setjmp.h>

#include "import/image_cicp.h"
#include "import/image_format.h"

typedef struct {
  const uint8_t *bytes;
  size_t size;
} Unread;

static void feed(png_structp png, png_bytep into, size_t size) {
  Unread *unread = png_get_io_ptr(png);
  if (size > unread->size) png_error(png, "it ends too soon");
  memcpy(into, unread->bytes, size);
  unread->bytes += size;
  unread->size -= size;
}

static void escape(png_structp png, const char *cause) {
  image_damaged(png_get_error_ptr(png), "PNG", cause);
  png_longjmp(png, 1);
}

static void ignore_warning(png_structp png, const char *warning) {
  (void)png;
  (void)warning;
}

static void read_color(png_structp png, png_infop info, ImageColor *color) {
  png_charp name = NULL;
  png_bytep profile = NULL;
  png_uint_32 size = 0;
  if (png_get_iCCP(png, info, &name, &(int){0}, &profile, &size))
    array_append(&color->profile, profile, size);
  if (png_get_valid(png, info, PNG_INFO_sRGB)) return;
  double *xy = color->primaries;
  png_get_cHRM(png, info, xy, xy + 1, xy + 2, xy + 3, xy + 4, xy + 5, xy + 6, xy + 7);
  png_get_gAMA(png, info, &color->gamma);
  // Programs write a gamma of 1 / 2.2 to mean sRGB's own curve.
  if (fabs(color->gamma * 2.2 - 1) <= 0.02) color->gamma = 0;
}

// libpng's simplified reader scrambles interlaced files of 16 bits.
static bool try_reading(png_structp png, png_infop info, StoredImage *image, Error *error) {
  if (setjmp(png_jmpbuf(png))) return false;
  png_read_info(png, info);
  read_color(png, info, &image->color);
  if (!image_allocate(image, png_get_image_width(png, info), png_get_image_height(png, info),
                      png_get_bit_depth(png, info), error))
    return false;
  png_set_expand(png);
  png_set_gray_to_rgb(png);
  png_set_add_alpha(png, bitmap_max_level(image->bitmap), PNG_FILLER_AFTER);
  if (__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__) png_set_swap(png);
  for (int passes = png_set_interlace_handling(png); passes > 0; passes--)
    for (size_t y = 0; y < image->bitmap->height; y++)
      png_read_row(png, bitmap_row(image->bitmap, y), NULL);
  return true;
}

// libpng knows cICP only from 1.6.45, and stops short of an eXIf that follows the pixels.
static const uint8_t *find_chunk(const uint8_t *bytes, size_t size, const char *name,
                                 size_t *length) {
  for (size_t at = 8; at + 12 <= size; at += *length + 12) {
    *length = image_read_unsigned(bytes + at, 4, false);
    if (!memcmp(bytes + at + 4, name, 4) && at + 12 + *length <= size) return bytes + at + 8;
  }
  return NULL;
}

bool image_decode_png(const uint8_t *bytes, size_t size, StoredImage *image, Error *error) {
  png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, error, escape, ignore_warning);
  png_infop info = png_create_info_struct(png);
  if (!info) memory_exhausted();
  Unread unread = {bytes, size};
  png_set_read_fn(png, &unread, feed);
  bool ok = try_reading(png, info, image, error);
  png_destroy_read_struct(&png, &info, NULL);
  if (!ok) return false;
  size_t length = 0;
  const uint8_t *exif = find_chunk(bytes, size, "eXIf", &length);
  if (exif) image->orientation = image_exif_orientation(exif, length);
  const uint8_t *cicp = find_chunk(bytes, size, "cICP", &length);
  return !cicp || length != 4 || image_apply_cicp(image, cicp, error);
}
