// JPEG, through libjpeg.
#include <setjmp.h>
#include <stdio.h>

#include <jerror.h>
#include <jpeglib.h>

#include "import/image_format.h"

typedef struct {
  struct jpeg_decompress_struct jpeg;
  struct jpeg_error_mgr errors;
  jmp_buf escape;
  Error *error;
} JpegReader;

static void escape(j_common_ptr jpeg) {
  JpegReader *reader = (JpegReader *)jpeg;
  char cause[JMSG_LENGTH_MAX];
  jpeg->err->format_message(jpeg, cause);
  image_damaged(reader->error, "JPEG", cause);
  longjmp(reader->escape, 1);
}

// libjpeg only warns of lost pixels, and paints them grey.
static void judge_warning(j_common_ptr jpeg, int level) {
  int code = jpeg->err->msg_code;
  if (level < 0 && (code == JWRN_JPEG_EOF || code == JWRN_HIT_MARKER ||
                    code == JWRN_HUFF_BAD_CODE || code == JWRN_MUST_RESYNC))
    escape(jpeg);
}

static void read_header(struct jpeg_decompress_struct *jpeg, StoredImage *image) {
  jpeg_save_markers(jpeg, JPEG_APP0 + 1, 0xffff);
  jpeg_save_markers(jpeg, JPEG_APP0 + 2, 0xffff);
  jpeg_read_header(jpeg, TRUE);
  JOCTET *profile = NULL;
  unsigned size = 0;
  if (jpeg_read_icc_profile(jpeg, &profile, &size))
    array_append(&image->color.profile, profile, size);
  free(profile);
  for (jpeg_saved_marker_ptr marker = jpeg->marker_list; marker; marker = marker->next)
    if (marker->data_length > 6 && !memcmp(marker->data, "Exif\0", 6))
      image->orientation = image_exif_orientation(marker->data, marker->data_length);
  if (jpeg->num_components == 4) image->color.model = IMAGE_CMYK;
}

static void read_pixels(struct jpeg_decompress_struct *jpeg, Bitmap *bitmap, bool has_inks) {
  jpeg->out_color_space = has_inks ? JCS_CMYK : JCS_EXT_RGBA;
  jpeg_start_decompress(jpeg);
  while (jpeg->output_scanline < jpeg->output_height)
    jpeg_read_scanlines(jpeg, &(JSAMPROW){bitmap_row(bitmap, jpeg->output_scanline)}, 1);
  for (size_t i = 0; has_inks && jpeg->saw_Adobe_marker && i < bitmap->width * bitmap->height; i++)
    bitmap->texels[i] = ~bitmap->texels[i]; // Adobe inverts.
}

static bool try_reading(JpegReader *reader, const uint8_t *bytes, size_t size, StoredImage *image) {
  if (setjmp(reader->escape)) return false;
  struct jpeg_decompress_struct *jpeg = &reader->jpeg;
  jpeg_create_decompress(jpeg);
  jpeg_mem_src(jpeg, bytes, size);
  read_header(jpeg, image);
  if (!image_allocate(image, jpeg->image_width, jpeg->image_height, 8, reader->error)) return false;
  read_pixels(jpeg, image->bitmap, image->color.model == IMAGE_CMYK);
  return true;
}

bool image_decode_jpeg(const uint8_t *bytes, size_t size, StoredImage *image, Error *error) {
  JpegReader reader = {.error = error};
  reader.jpeg.err = jpeg_std_error(&reader.errors);
  reader.errors.error_exit = escape;
  reader.errors.emit_message = judge_warning;
  bool ok = try_reading(&reader, bytes, size, image);
  jpeg_destroy_decompress(&reader.jpeg);
  return ok;
}
