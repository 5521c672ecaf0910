#include "import/image.h"

#include <png.h>
#include <setjmp.h>
#include <stdio.h>

#include <jerror.h>
#include <jpeglib.h>

#include "import/image_color.h"

static Bitmap *new_within_limit(size_t width, size_t height, Error *error) {
  if ((double)width * (double)height <= 5e8) return bitmap_new(width, height);
  fail(error, "it has %zu x %zu pixels, over the limit of 500 million; scale it down", width,
       height);
  return NULL;
}

static size_t read_unsigned(const uint8_t *at, int size, bool little) {
  size_t value = 0;
  for (int i = 0; i < size; i++) value = value << 8 | at[little ? size - 1 - i : i];
  return value;
}

// EXIF data is a TIFF directory, whose tag 0x112 is the orientation, from 1 to 8.
static int exif_orientation(const uint8_t *tiff, size_t size) {
  if (size < 8) return 1;
  bool little = tiff[0] == 'I';
  size_t at = read_unsigned(tiff + 4, 4, little);
  size_t entries = at + 2 <= size ? read_unsigned(tiff + at, 2, little) : 0;
  for (at += 2; entries-- && at + 12 <= size; at += 12)
    if (read_unsigned(tiff + at, 2, little) == 0x112)
      return (int)read_unsigned(tiff + at + 8, 2, little);
  return 1;
}

// Takes over `stored`.
static Bitmap *upright(Bitmap *stored, int orientation) {
  if (orientation < 2 || orientation > 8) return stored;
  bool swaps = orientation > 4;
  bool from_right = orientation == 2 || orientation == 3 || orientation >= 7;
  bool from_bottom = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
  Bitmap *turned =
      swaps ? bitmap_new(stored->height, stored->width) : bitmap_new(stored->width, stored->height);
  for (size_t y = 0; y < stored->height; y++) {
    const Texel *row = stored->texels + (from_bottom ? stored->height - 1 - y : y) * stored->width;
    for (size_t x = 0; x < stored->width; x++)
      turned->texels[swaps ? x * turned->width + y : y * turned->width + x] =
          row[from_right ? stored->width - 1 - x : x];
  }
  object_drop(stored);
  return turned;
}

typedef struct {
  const uint8_t *bytes;
  size_t size;
  Error *error;
  Bitmap *bitmap;
  ImageColor *color;
} PngReader;

static void feed_png(png_structp png, png_bytep into, size_t size) {
  PngReader *reader = png_get_io_ptr(png);
  if (size > reader->size) png_error(png, "it ends too soon");
  memcpy(into, reader->bytes, size);
  reader->bytes += size;
  reader->size -= size;
}

static void escape_png(png_structp png, const char *cause) {
  fail(png_get_error_ptr(png), "the PNG is damaged (%s); export it again", cause);
  png_longjmp(png, 1);
}

static void ignore_png_warning(png_structp png, const char *warning) {
  (void)png;
  (void)warning;
}

static void read_png_color(png_structp png, png_infop info, ImageColor *color) {
  png_charp name = NULL;
  png_bytep profile = NULL;
  png_uint_32 size = 0;
  if (png_get_iCCP(png, info, &name, &(int){0}, &profile, &size))
    array_append(&color->profile, profile, size);
  if (png_get_valid(png, info, PNG_INFO_sRGB)) return;
  double *xy = color->primaries;
  png_get_gAMA(png, info, &color->gamma);
  png_get_cHRM(png, info, xy, xy + 1, xy + 2, xy + 3, xy + 4, xy + 5, xy + 6, xy + 7);
}

// libpng's simplified reader scrambles interlaced files of 16 bits.
static bool try_png(png_structp png, png_infop info, PngReader *reader) {
  if (setjmp(png_jmpbuf(png))) return false;
  png_set_read_fn(png, reader, feed_png);
  png_read_info(png, info);
  read_png_color(png, info, reader->color);
  Bitmap *bitmap = reader->bitmap = new_within_limit(
      png_get_image_width(png, info), png_get_image_height(png, info), reader->error);
  if (!bitmap) return false;
  png_set_expand(png);
  png_set_scale_16(png);
  png_set_gray_to_rgb(png);
  png_set_add_alpha(png, 255, PNG_FILLER_AFTER);
  for (int passes = png_set_interlace_handling(png); passes > 0; passes--)
    for (size_t y = 0; y < bitmap->height; y++)
      png_read_row(png, (png_bytep)(bitmap->texels + y * bitmap->width), NULL);
  return true;
}

static Bitmap *decode_png(const uint8_t *bytes, size_t size, int *orientation, ImageColor *color,
                          Error *error) {
  png_structp png =
      png_create_read_struct(PNG_LIBPNG_VER_STRING, error, escape_png, ignore_png_warning);
  png_infop info = png_create_info_struct(png);
  if (!info) memory_exhausted();
  PngReader reader = {bytes, size, error, NULL, color};
  bool ok = try_png(png, info, &reader);
  png_destroy_read_struct(&png, &info, NULL);
  if (!ok) {
    object_drop(reader.bitmap);
    return NULL;
  }
  for (size_t at = 8, length = 0; at + 12 <= size; at += length + 12) {
    length = read_unsigned(bytes + at, 4, false);
    if (!memcmp(bytes + at + 4, "eXIf", 4) && at + 12 + length <= size)
      *orientation = exif_orientation(bytes + at + 8, length);
  }
  return reader.bitmap;
}

typedef struct {
  struct jpeg_decompress_struct jpeg;
  struct jpeg_error_mgr errors;
  jmp_buf escape;
  Bitmap *bitmap;
  ImageColor *color;
} JpegReader;

static void escape_jpeg(j_common_ptr jpeg) {
  longjmp(((JpegReader *)jpeg)->escape, 1);
}

// libjpeg only warns of lost pixels, and paints them grey.
static void judge_warning(j_common_ptr jpeg, int level) {
  int code = jpeg->err->msg_code;
  if (level < 0 && (code == JWRN_JPEG_EOF || code == JWRN_HIT_MARKER ||
                    code == JWRN_HUFF_BAD_CODE || code == JWRN_MUST_RESYNC))
    escape_jpeg(jpeg);
}

static void read_jpeg(JpegReader *reader, int *orientation, Error *error) {
  struct jpeg_decompress_struct *jpeg = &reader->jpeg;
  jpeg_save_markers(jpeg, JPEG_APP0 + 1, 0xffff);
  jpeg_save_markers(jpeg, JPEG_APP0 + 2, 0xffff);
  jpeg_read_header(jpeg, TRUE);
  JOCTET *profile = NULL;
  unsigned size = 0;
  if (jpeg_read_icc_profile(jpeg, &profile, &size))
    array_append(&reader->color->profile, profile, size);
  free(profile);
  for (jpeg_saved_marker_ptr marker = jpeg->marker_list; marker; marker = marker->next)
    if (marker->data_length > 6 && !memcmp(marker->data, "Exif\0", 6))
      *orientation = exif_orientation(marker->data + 6, marker->data_length - 6);
  Bitmap *bitmap = reader->bitmap = new_within_limit(jpeg->image_width, jpeg->image_height, error);
  if (!bitmap) return;
  bool inks = reader->color->has_inks = jpeg->num_components == 4;
  jpeg->out_color_space = inks ? JCS_CMYK : JCS_EXT_RGBA;
  jpeg_start_decompress(jpeg);
  while (jpeg->output_scanline < jpeg->output_height)
    jpeg_read_scanlines(
        jpeg, &(JSAMPROW){(JSAMPROW)(bitmap->texels + jpeg->output_scanline * bitmap->width)}, 1);
  for (size_t i = 0; inks && jpeg->saw_Adobe_marker && i < bitmap->width * bitmap->height; i++)
    bitmap->texels[i] = ~bitmap->texels[i]; // Adobe inverts.
}

static bool try_jpeg(JpegReader *reader, const uint8_t *bytes, size_t size, int *orientation,
                     Error *error) {
  if (setjmp(reader->escape)) return false;
  jpeg_create_decompress(&reader->jpeg);
  jpeg_mem_src(&reader->jpeg, bytes, size);
  read_jpeg(reader, orientation, error);
  return true;
}

static Bitmap *decode_jpeg(const uint8_t *bytes, size_t size, int *orientation, ImageColor *color,
                           Error *error) {
  JpegReader reader = {.color = color};
  reader.jpeg.err = jpeg_std_error(&reader.errors);
  reader.errors.error_exit = escape_jpeg;
  reader.errors.emit_message = judge_warning;
  if (!try_jpeg(&reader, bytes, size, orientation, error)) {
    char cause[JMSG_LENGTH_MAX];
    reader.errors.format_message((j_common_ptr)&reader.jpeg, cause);
    fail(error, "the JPEG is damaged (%s); export it again", cause);
    object_drop(reader.bitmap);
    reader.bitmap = NULL;
  }
  jpeg_destroy_decompress(&reader.jpeg);
  return reader.bitmap;
}

Bitmap *image_decode(const uint8_t *bytes, size_t size, Error *error) {
  int orientation = 1;
  ImageColor color = {0};
  Bitmap *bitmap = NULL;
  if (size >= 4 && !memcmp(bytes, "\x89PNG", 4))
    bitmap = decode_png(bytes, size, &orientation, &color, error);
  else if (size >= 2 && !memcmp(bytes, "\xff\xd8", 2))
    bitmap = decode_jpeg(bytes, size, &orientation, &color, error);
  else
    fail(error, "it is neither a PNG nor a JPEG; save it as one of those");
  if (bitmap && !image_to_srgb(bitmap, &color))
    fail(error, "it has %s, so its colours are a guess; export it as sRGB",
         color.profile.count || !color.has_inks ? "a colour profile that cannot be used"
                                                : "inks but no colour profile");
  array_free(&color.profile);
  if (!bitmap) return NULL;
  bitmap = upright(bitmap, orientation);
  bitmap_finish(bitmap);
  return bitmap;
}
