// cairo draws the page. libqpdf then adds what cairo cannot: the images, the boxes, the profile and
// the recipe.
#include "render/formats/pdf.h"
#include <cairo-pdf.h>
#include <glib.h>
#include <qpdf/qpdf-c.h>

#include "base/version.h"
#include "os/system.h"
#include "render/deflate.h"
#include "render/formats/pdf_color.h"
#include "render/formats/pdf_streams.h"
#include "render/pen.h"
#include "render/vector/vector.h"

#define RECIPE_NAME "craze-recipe.json"

// In points. Readers stop here, so a larger page counts in a larger unit.
static const double LARGEST_PAGE = 14400;

typedef struct {
  VectorSink sink;
  cairo_t *cr;
  cairo_pattern_t *mask;
  ARRAY(cairo_surface_t *) stand_ins; // For the images, by their ids from 1.
} Pdf;

static cairo_status_t collect(void *context, const unsigned char *bytes, unsigned size) {
  array_append((Bytes *)context, bytes, size);
  return CAIRO_STATUS_SUCCESS;
}

static cairo_t *context(VectorSink *sink, size_t size) {
  (void)size;
  return ((Pdf *)sink)->cr;
}

// With nothing painted across a page or a group first, cairo's time is quadratic in its marks.
static void paint_ground(cairo_t *cr, Box box) {
  cairo_set_source_rgba(cr, GROUND_RED, GROUND_GREEN, GROUND_BLUE, 0.5);
  cairo_rectangle(cr, box.left, box.top, box_width(box), box_height(box));
  cairo_fill(cr);
}

static void push_group(cairo_t *cr, const Group *group) {
  cairo_push_group(cr);
  if (group->marks > 200) paint_ground(cr, group->box);
}

static void open_group(VectorSink *sink, const Group *group) {
  cairo_t *cr = ((Pdf *)sink)->cr;
  cairo_save(cr);
  if (group->clip.step) {
    vector_trace_areas(cr, group->clip);
    if (group->clip.step->draw.even_odd) cairo_set_fill_rule(cr, CAIRO_FILL_RULE_EVEN_ODD);
    cairo_clip(cr);
    cairo_set_fill_rule(cr, CAIRO_FILL_RULE_WINDING);
  }
  // The groups within may have masks of their own, so this one waits in the saved state.
  if (group->masked) cairo_set_source(cr, ((Pdf *)sink)->mask);
  if (group->isolated) push_group(cr, group);
}

// cairo 1.16 does not write a blend mode again when a change of clip has undone it. A speck that
// cannot be seen, in the normal mode, makes it do so.
static void forget_blend(cairo_t *cr, Box box) {
  cairo_set_source_rgba(cr, 0.5, 0.5, 0.5, 1.0 / 255);
  cairo_rectangle(cr, box_center(box).x, box_center(box).y, 0.01, 0.01);
  cairo_fill(cr);
}

static void close_group(VectorSink *sink, const Group *group) {
  cairo_t *cr = ((Pdf *)sink)->cr;
  if (group->isolated) {
    cairo_pattern_t *drawn = cairo_pop_group(cr);
    cairo_pattern_t *mask = cairo_pattern_reference(cairo_get_source(cr));
    if (group->blend) forget_blend(cr, group->box);
    cairo_set_source(cr, drawn);
    pen_set_blend(cr, group->blend);
    if (group->masked)
      cairo_mask(cr, mask);
    else
      cairo_paint_with_alpha(cr, group->opacity);
    cairo_pattern_destroy(mask);
    cairo_pattern_destroy(drawn);
  }
  cairo_restore(cr);
}

static void begin_mask(VectorSink *sink, const Group *group) {
  push_group(((Pdf *)sink)->cr, group);
}

static void end_mask(VectorSink *sink) {
  Pdf *pdf = (Pdf *)sink;
  cairo_pattern_destroy(pdf->mask);
  pdf->mask = cairo_pop_group(pdf->cr);
}

static void draw_image(VectorSink *sink, StoredImage *image, Matrix placing) {
  Pdf *pdf = (Pdf *)sink;
  if (!image->id) {
    image->id = (uint32_t)pdf->stand_ins.count + 1;
    array_push(&pdf->stand_ins, pdf_stand_in(image->id));
  }
  cairo_matrix_t matrix =
      pen_matrix(matrix_then((Matrix){(double)image->box.width / STAND_IN_SIDE, 0, 0,
                                      (double)image->box.height / STAND_IN_SIDE, 0, 0},
                             placing));
  cairo_save(pdf->cr);
  cairo_transform(pdf->cr, &matrix);
  cairo_set_source_surface(pdf->cr, pdf->stand_ins.at[image->id - 1], 0, 0);
  cairo_paint(pdf->cr);
  cairo_restore(pdf->cr);
}

static StoredImages draw_page(const Picture *picture, double unit, Bytes *out) {
  Vec size = vec_scale(vector_page_size(picture), 1 / unit);
  cairo_surface_t *surface = cairo_pdf_surface_create_for_stream(collect, out, size.x, size.y);
  char *title = g_utf8_make_valid(picture->title, -1);
  cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_TITLE, title);
  cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_CREATOR, "craze " CRAZE_VERSION);
  g_free(title);
  Pdf pdf = {
      .sink = {SIZE_MAX, true, context, open_group, close_group, begin_mask, end_mask, draw_image},
      .cr = cairo_create(surface)};
  if (!(picture->scene->page.background & 255)) paint_ground(pdf.cr, (Box){0, 0, size.x, size.y});
  StoredImages images = vector_draw(picture, unit, &pdf.sink);
  pen_check(cairo_status(pdf.cr));
  cairo_destroy(pdf.cr);
  deflate_hold_back(true);
  cairo_surface_finish(surface);
  deflate_hold_back(false);
  pen_check(cairo_surface_status(surface));
  cairo_surface_destroy(surface);
  cairo_pattern_destroy(pdf.mask);
  for (size_t i = 0; i < pdf.stand_ins.count; i++) cairo_surface_destroy(pdf.stand_ins.at[i]);
  array_free(&pdf.stand_ins);
  return images;
}

static qpdf_data open_pdf(const char *bytes, size_t size) {
  qpdf_data pdf = qpdf_init();
  qpdf_silence_errors(pdf);
  qpdf_set_suppress_warnings(pdf, QPDF_TRUE);
  qpdf_read_memory(pdf, "PDF", bytes, size, NULL);
  return pdf;
}

static void set_inset_box(qpdf_data pdf, const char *key, Vec size, double inset) {
  Text value = {0};
  text_print(&value, "[%f %f %f %f]", inset, inset, size.x - inset, size.y - inset);
  pdf_set_key(pdf, qpdf_get_page_n(pdf, 0), key, value.at);
  array_free(&value);
}

static void set_boxes(qpdf_data pdf, const Picture *picture, double unit) {
  const Page *sheet = &picture->scene->page;
  qpdf_oh page = qpdf_get_page_n(pdf, 0);
  Vec size = vec_scale(vector_page_size(picture), 1 / unit);
  double scale = 72 / page_units_per_inch(sheet) / unit;
  set_inset_box(pdf, "/TrimBox", size, (sheet->slug + sheet->bleed) * scale);
  set_inset_box(pdf, "/BleedBox", size, sheet->slug * scale);
  set_inset_box(pdf, "/MediaBox", size, 0);
  if (unit > 1)
    qpdf_oh_replace_key(pdf, page, "/UserUnit", qpdf_oh_new_integer(pdf, (long long)unit));
}

static void attach_recipe(qpdf_data pdf, const char *recipe) {
  qpdf_oh stream = pdf_new_stream(pdf, recipe, strlen(recipe));
  pdf_set_key(pdf, qpdf_oh_get_dict(pdf, stream), "/Type", "/EmbeddedFile");
  pdf_set_key(pdf, qpdf_oh_get_dict(pdf, stream), "/Subtype", "/application#2fjson");
  qpdf_oh file = qpdf_oh_parse(pdf, "<< /Type /Filespec /F (" RECIPE_NAME ") /UF (" RECIPE_NAME
                                    ") /EF << >> >>");
  qpdf_oh_replace_key(pdf, qpdf_oh_get_key(pdf, file, "/EF"), "/F", stream);
  qpdf_oh names = qpdf_oh_parse(pdf, "<< /EmbeddedFiles << /Names [(" RECIPE_NAME ")] >> >>");
  qpdf_oh_append_item(pdf,
                      qpdf_oh_get_key(pdf, qpdf_oh_get_key(pdf, names, "/EmbeddedFiles"), "/Names"),
                      qpdf_make_indirect_object(pdf, file));
  qpdf_oh_replace_key(pdf, qpdf_get_root(pdf), "/Names", names);
}

static bool finish(qpdf_data pdf, const char *recipe, OutFile *file, Error *error) {
  attach_recipe(pdf, recipe);
  qpdf_init_write_memory(pdf);
  qpdf_set_deterministic_ID(pdf, QPDF_TRUE);
  qpdf_set_decode_level(pdf, qpdf_dl_none);
  // UserUnit needs 1.6, and PDF/X-4 allows no later version, which newer cairos would declare.
  qpdf_force_pdf_version(pdf, "1.6");
  bool ok = !qpdf_has_error(pdf) && !(qpdf_write(pdf) & QPDF_ERRORS);
  if (ok) {
    outfile_write(file, qpdf_get_buffer(pdf), qpdf_get_buffer_length(pdf));
  } else {
    const char *reason = qpdf_get_error_full_text(pdf, qpdf_get_error(pdf));
    if (strstr(reason, "bad_alloc")) memory_exhausted();
    fail(error, "cannot write %s: %s", file->name.at, reason);
  }
  qpdf_cleanup(&pdf);
  return ok;
}

// qpdf reads from `drawn` until it is closed.
typedef struct {
  qpdf_data pdf;
  Bytes drawn;
} Document;

static Document make_page(const Picture *picture) {
  Vec size = vector_page_size(picture);
  double unit = ceil(greater(size.x, size.y) / LARGEST_PAGE);
  Document made = {0};
  StoredImages images = draw_page(picture, unit, &made.drawn);
  made.pdf = open_pdf((const char *)made.drawn.at, made.drawn.count);
  // qpdf copies the images into large blocks, for which what was freed in small ones cannot serve.
  os_release_memory();
  pdf_put_in_images(made.pdf, &images);
  stored_images_free(&images);
  os_release_memory();
  pdf_rewrite_paths(made.pdf, picture, vector_decimals(vec_scale(size, 1 / unit), unit));
  set_boxes(made.pdf, picture, unit);
  qpdf_set_info_key(made.pdf, "/CreationDate", NULL); // The same artwork has the same bytes.
  return made;
}

static bool write_pdf(const Picture *picture, OutFile *file, Error *error) {
  Document page = make_page(picture), *plates = NEW(Document, picture->spots.count);
  if (picture->cmyk)
    pdf_tag_for_press(page.pdf, picture);
  else
    pdf_tag_as_srgb(page.pdf);
  for (size_t i = 0; i < picture->spots.count; i++) {
    Picture plate = *picture;
    plate.scene = picture->spots.at[i].scene;
    plate.cmyk = NULL;
    plate.is_grey = plate.is_spot = true;
    plates[i] = make_page(&plate);
    pdf_overprint(page.pdf, plates[i].pdf, picture, i);
  }
  bool ok = finish(page.pdf, picture->recipe, file, error);
  array_free(&page.drawn);
  for (size_t i = 0; i < picture->spots.count; i++) {
    qpdf_cleanup(&plates[i].pdf);
    array_free(&plates[i].drawn);
  }
  memory_free(plates);
  return ok;
}

bool pdf_join(const Pdfs *parts, const char *recipe, OutFile *file, Error *error) {
  qpdf_data *all = NEW(qpdf_data, parts->count);
  for (size_t i = 0; i < parts->count; i++) {
    all[i] = open_pdf(parts->at[i].at, parts->at[i].count);
    pdf_escape_spot_names(all[i]);
    for (int page = 0; i > 0 && page < qpdf_get_num_pages(all[i]); page++)
      qpdf_add_page(all[0], all[i], qpdf_get_page_n(all[i], (size_t)page), QPDF_FALSE);
  }
  bool ok = finish(all[0], recipe, file, error);
  for (size_t i = 1; i < parts->count; i++) qpdf_cleanup(&all[i]);
  memory_free((void *)all);
  return ok;
}

void pdfs_free(Pdfs *parts) {
  for (size_t i = 0; i < parts->count; i++) array_free(&parts->at[i]);
  array_free(parts);
}

static bool recognises(const char *head, size_t size) {
  return size >= 5 && !memcmp(head, "%PDF-", 5);
}

static qpdf_oh look_up(qpdf_data pdf, qpdf_oh dictionary, const char *key) {
  return qpdf_oh_get_key_if_dict(pdf, dictionary, key);
}

static bool read_recipe(const char *bytes, size_t size, Text *recipe) {
  qpdf_data pdf = open_pdf(bytes, size);
  qpdf_oh root = qpdf_has_error(pdf) ? qpdf_oh_new_null(pdf) : qpdf_get_root(pdf);
  qpdf_oh names =
      look_up(pdf, look_up(pdf, look_up(pdf, root, "/Names"), "/EmbeddedFiles"), "/Names");
  int count = qpdf_oh_is_array(pdf, names) ? qpdf_oh_get_array_n_items(pdf, names) : 0;
  for (int i = 0; i + 1 < count && !recipe->count; i += 2) {
    if (strcmp(qpdf_oh_get_utf8_value(pdf, qpdf_oh_get_array_item(pdf, names, i)), RECIPE_NAME) !=
        0)
      continue;
    qpdf_oh stream =
        look_up(pdf, look_up(pdf, qpdf_oh_get_array_item(pdf, names, i + 1), "/EF"), "/F");
    unsigned char *data = NULL;
    size_t length = 0;
    if (!(qpdf_oh_get_stream_data(pdf, stream, qpdf_dl_generalized, NULL, &data, &length) &
          QPDF_ERRORS))
      text_add(recipe, (const char *)data, length);
    free(data);
  }
  qpdf_get_error(pdf); // An error left unread is printed at clean-up.
  qpdf_cleanup(&pdf);
  return recipe->count > 0;
}

const Format PDF_FORMAT = {"PDF",     {"pdf"},    false,      RASTER_MAX_SIDE, RASTER_MAX_PIXELS,
                           write_pdf, recognises, read_recipe};
