#include "render/formats/pdf_streams.h"

#include <stdio.h>

#include "base/text.h"
#include "render/deflate.h"
#include "render/pen.h"
#include "render/vector/decimal.h"

void pdf_set_key(qpdf_data pdf, qpdf_oh dictionary, const char *key, const char *value) {
  qpdf_oh_replace_key(pdf, dictionary, key, qpdf_oh_parse(pdf, value));
}

// The second pixel is red, so that cairo never takes it for grey. The clear rest gives it a mask.
cairo_surface_t *pdf_stand_in(uint32_t id) {
  cairo_surface_t *image =
      cairo_image_surface_create(CAIRO_FORMAT_ARGB32, STAND_IN_SIDE, STAND_IN_SIDE);
  pen_check(cairo_surface_status(image));
  memcpy(cairo_image_surface_get_data(image), (uint32_t[]){0xff000000 | id, 0xffff0000, 0x80000000},
         12);
  cairo_surface_mark_dirty(image);
  return image;
}

qpdf_oh pdf_new_stream(qpdf_data pdf, const void *bytes, size_t size) {
  qpdf_oh stream = qpdf_oh_new_stream(pdf);
  qpdf_oh_replace_stream_data(pdf, stream, bytes, size, qpdf_oh_new_null(pdf),
                              qpdf_oh_new_null(pdf));
  return stream;
}

void pdf_each_object(qpdf_data pdf, PdfVisitor *visit, const void *context) {
  int size =
      qpdf_oh_get_int_value_as_int(pdf, qpdf_oh_get_key(pdf, qpdf_get_trailer(pdf), "/Size"));
  for (int id = 1; id < size; id++) {
    qpdf_oh object = qpdf_get_object_by_id(pdf, id, 0);
    qpdf_oh dictionary = qpdf_oh_is_stream(pdf, object) ? qpdf_oh_get_dict(pdf, object) : object;
    if (qpdf_oh_is_dictionary(pdf, dictionary)) visit(pdf, object, dictionary, context);
    qpdf_oh_release_all(pdf);
  }
}

bool pdf_has_name(qpdf_data pdf, qpdf_oh dictionary, const char *key, const char *name) {
  return qpdf_oh_is_name_and_equals(pdf, qpdf_oh_get_key_if_dict(pdf, dictionary, key), name);
}

// The caller frees them with `free`.
static uint8_t *stream_bytes(qpdf_data pdf, qpdf_oh stream, size_t *size) {
  unsigned char *bytes = NULL;
  if (qpdf_oh_get_stream_data(pdf, stream, qpdf_dl_generalized, NULL, &bytes, size) & QPDF_ERRORS)
    memory_exhausted();
  return bytes;
}

static void fill_image(qpdf_data pdf, qpdf_oh stream, const StoredImage *image,
                       const ImageStream *from) {
  int colors = (int)channels_count(from->channels);
  Bytes bytes = {0};
  Text filter = {0};
  image_stream_join(from, 0, image->band_count, &bytes);
  text_print(&filter, "<< /Predictor 15 /Colors %d /Columns %d >>", colors, image->box.width);
  qpdf_oh_replace_stream_data(pdf, stream, bytes.at, bytes.count,
                              qpdf_oh_parse(pdf, from->quality ? "/DCTDecode" : "/FlateDecode"),
                              qpdf_oh_parse(pdf, from->quality ? "null" : filter.at));
  array_free(&filter);
  array_free(&bytes);
  qpdf_oh dictionary = qpdf_oh_get_dict(pdf, stream);
  qpdf_oh_replace_key(pdf, dictionary, "/Width", qpdf_oh_new_integer(pdf, image->box.width));
  qpdf_oh_replace_key(pdf, dictionary, "/Height", qpdf_oh_new_integer(pdf, image->box.height));
  pdf_set_key(pdf, dictionary, "/ColorSpace",
              colors == 4   ? "/DeviceCMYK"
              : colors == 3 ? "/DeviceRGB"
                            : "/DeviceGray");
}

static void put_in_image(qpdf_data pdf, qpdf_oh stream, qpdf_oh dictionary, const void *by_id) {
  if (!pdf_has_name(pdf, dictionary, "/Subtype", "/Image") ||
      !qpdf_oh_has_key(pdf, dictionary, "/SMask"))
    return;
  size_t size = 0;
  uint8_t *color = stream_bytes(pdf, stream, &size);
  if (size != 3 * STAND_IN_SIDE * STAND_IN_SIDE)
    give_up("cairo has made an image of its own in the PDF");
  StoredImage *image = ((StoredImage *const *)by_id)[color[0] << 16 | color[1] << 8 | color[2]];
  free(color);
  fill_image(pdf, stream, image, &image->streams[0]);
  if (image->is_opaque)
    qpdf_oh_remove_key(pdf, dictionary, "/SMask");
  else
    fill_image(pdf, qpdf_oh_get_key(pdf, dictionary, "/SMask"), image, &image->streams[1]);
}

void pdf_put_in_images(qpdf_data pdf, const StoredImages *images) {
  StoredImage **by_id = NEW(StoredImage *, images->all.count + 1);
  for (size_t i = 0; i < images->all.count; i++) by_id[images->all.at[i].id] = &images->all.at[i];
  if (images->all.count) pdf_each_object(pdf, put_in_image, (void *)by_id);
  memory_free((void *)by_id);
}

typedef struct {
  const Picture *picture;
  int decimals;
} Rewriting;

static void add_inks(Bytes *out, const Picture *picture, const char *operands, bool is_stroke) {
  Rgba color = 255;
  for (int shift = 24; shift > 0; shift -= 8)
    color |= color_byte(strtod(operands, (char **)&operands)) << shift;
  uint8_t inks[4] = {0};
  char text[48];
  if (picture->cmyk) cmyk_inks(picture->cmyk, color, picture->keeps_black, inks);
  int size =
      picture->cmyk
          ? snprintf(text, sizeof text, "%.3g %.3g %.3g %.3g %s\n", inks[0] / 255.0,
                     inks[1] / 255.0, inks[2] / 255.0, inks[3] / 255.0, is_stroke ? "K" : "k")
          : snprintf(text, sizeof text, is_stroke ? "/Spot CS %.3g SCN\n" : "/Spot cs %.3g scn\n",
                     1 - (color >> 24) / 255.0);
  array_append(out, text, (size_t)size);
}

// cairo writes no text, so a stream is only numbers, names and operators between spaces.
static void rewrite(qpdf_data pdf, qpdf_oh stream, const Rewriting *how) {
  int decimals = how->decimals;
  size_t size = 0;
  char *bytes = (char *)stream_bytes(pdf, stream, &size);
  Bytes out = {0};
  array_reserve(&out, size + 32);
  static const char GROUND[] = "0.25 0.5 0.75 rg";
  uint64_t grounds = 0; // For each saved state from the latest, whether it fills in that colour.
  const char *operands = bytes, *end = bytes + size;
  for (const char *word = bytes, *after = NULL; word < end; word = after + 1) {
    for (after = word; after<end && * after> ' ';) after++;
    if (after == word || *word == '-' || (*word >= '0' && *word <= '9')) continue;
    size_t length = (size_t)(after - word);
    if (length == 1 && *word == 'q') grounds = grounds << 1 | (grounds & 1);
    if (length == 1 && *word == 'Q') grounds >>= 1;
    if (length == 1 && *word == 'f' && grounds & 1) bytes[word - bytes] = 'n';
    if (length == 2 && (!memcmp(word, "rg", 2) || !memcmp(word, "cs", 2)))
      grounds = (grounds & ~1ULL) |
                (memmem(operands, (size_t)(after - operands), GROUND, strlen(GROUND)) != NULL);
    if ((how->picture->cmyk || how->picture->is_spot) && length == 2 &&
        !strncasecmp(word, "rg", 2)) {
      add_inks(&out, how->picture, operands, *word == 'R');
      operands = after + 1;
      continue;
    }
    bool is_path = length == 1 && (*word == 'm' || *word == 'l' || *word == 'c');
    while (is_path && operands < word) {
      if (*operands > ' ') {
        array_reserve(&out, DECIMAL_MOST_BYTES + 1);
        out.count +=
            decimal_write(decimal_read(&operands, decimals), decimals, (char *)out.at + out.count);
        out.at[out.count++] = ' ';
      }
      operands++;
    }
    if (operands > word) operands = word;
    array_append(&out, operands, (size_t)(after - operands) + (after < end));
    operands = after + 1;
  }
  free(bytes);
  Bytes packed = deflate_well(out.at, out.count);
  qpdf_oh_replace_stream_data(pdf, stream, packed.at, packed.count,
                              qpdf_oh_parse(pdf, "/FlateDecode"), qpdf_oh_new_null(pdf));
  array_free(&packed);
  array_free(&out);
}

static void rewrite_form(qpdf_data pdf, qpdf_oh stream, qpdf_oh dictionary, const void *how) {
  if (pdf_has_name(pdf, dictionary, "/Subtype", "/Form")) rewrite(pdf, stream, how);
}

void pdf_rewrite_paths(qpdf_data pdf, const Picture *picture, int decimals) {
  Rewriting how = {picture, decimals};
  pdf_each_object(pdf, rewrite_form, &how);
  rewrite(pdf, qpdf_oh_get_key(pdf, qpdf_get_page_n(pdf, 0), "/Contents"), &how);
}
