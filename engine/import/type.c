#include "import/type.h"

#include <fontconfig/fontconfig.h>

#include "geom/measure.h"
#include "import/type_outline.h"
#include "import/type_style.h"

typedef struct {
  const TypeSpec *spec;
  PangoFont *font;
  cairo_t *cr;
  Typeset *result;
  Numbers lines, spans;
  Vec span;
  size_t own_outlines, own_pictures; // How many glyphs of `font` itself were of each kind.
} Setter;

static void add_line_once(Text *list, const char *line) {
  if (!list->count || !strstr(list->at, line)) text_print(list, "%s\n", line);
}

static void warn_of_glyph(Setter *setter, const char *letter, PangoFont *stand_in) {
  Text warning = {0};
  text_print(&warning, "the font '%s' has no glyph for '%.*s' (U+%04X), ",
             font_property(setter->font, FC_FAMILY, 0), (int)(g_utf8_next_char(letter) - letter),
             letter, g_utf8_get_char(letter));
  if (stand_in)
    text_print(&warning, "so it comes from '%s'", font_property(stand_in, FC_FAMILY, 0));
  else
    text_print(&warning, "so it is left out; choose a font that has it");
  // One example of each stand-in is enough.
  const char *tail = strstr(warning.at, "), so ");
  Text *warnings = &setter->result->warnings;
  if (!stand_in || !warnings->count || !strstr(warnings->at, tail))
    add_line_once(warnings, warning.at);
  array_free(&warning);
}

static void warn_of_picture(Setter *setter, const char *letter, PangoFont *font) {
  Text warning = {0};
  text_print(&warning,
             "'%.*s' (U+%04X) is left out, because the font '%s' has only %s for it, and craze "
             "draws outlines; choose a font with its outline",
             (int)(g_utf8_next_char(letter) - letter), letter, g_utf8_get_char(letter),
             font_property(font, FC_FAMILY, 0), font_picture_kind(font));
  add_line_once(&setter->result->warnings, warning.at);
  array_free(&warning);
}

static void add_outline(Setter *setter, const Shapes *outline, Vec pen, int line) {
  if (shapes_item_is_empty(outline, 0)) return;
  Shapes *glyphs = setter->result->glyphs;
  size_t first = glyphs->points.count;
  shapes_add_contours(glyphs, outline, 0);
  shapes_end_item(glyphs);
  for (Vec *point = glyphs->points.at + first; point <= &array_last(&glyphs->points); point++)
    *point = vec_step(setter->spec->at, vec_add(pen, *point), setter->spec->size / EM);
  array_push(&setter->lines, line);
}

static bool is_visible(gunichar letter) {
  return g_unichar_isgraph(letter) && !g_unichar_iszerowidth(letter);
}

static void add_glyph(Setter *setter, PangoFont *font, PangoGlyph glyph, const char *letter,
                      Vec pen, int line) {
  const char *file = font_property(font, FC_FILE, 0);
  if (!file || glyph & PANGO_GLYPH_UNKNOWN_FLAG) {
    warn_of_glyph(setter, letter, NULL);
    return;
  }
  bool is_own = !g_strcmp0(file, font_property(setter->font, FC_FILE, 0));
  const Shapes *outline =
      font_has_outlines(font) ? glyph_outline(setter->cr, glyph, setter->spec->is_open) : NULL;
  // A font of pictures may give each a stray point or two for an outline.
  bool is_blank = !outline || item_length(outline, 0) == 0;
  if (is_blank && is_visible(g_utf8_get_char(letter)) && font_picture_kind(font)) {
    setter->own_pictures += is_own;
    warn_of_picture(setter, letter, font);
  } else if (outline) {
    setter->own_outlines += is_own && !is_blank;
    if (!is_own) warn_of_glyph(setter, letter, font);
    add_line_once(&setter->result->font_files, file);
    add_outline(setter, outline, pen, line);
  }
}

static void add_run(Setter *setter, const PangoGlyphItem *run, Vec *pen, int line) {
  PangoFont *font = run->item->analysis.font;
  if (font && font_has_outlines(font))
    cairo_set_scaled_font(setter->cr, pango_cairo_font_get_scaled_font(PANGO_CAIRO_FONT(font)));
  for (int i = 0; i < run->glyphs->num_glyphs; i++) {
    const PangoGlyphInfo *glyph = &run->glyphs->glyphs[i];
    const char *letter = setter->spec->text + run->item->offset + run->glyphs->log_clusters[i];
    Vec offset = {glyph->geometry.x_offset, glyph->geometry.y_offset};
    if (glyph->glyph != PANGO_GLYPH_EMPTY)
      add_glyph(setter, font, glyph->glyph, letter, vec_step(*pen, offset, 1.0 / PANGO_SCALE),
                line);
    double advance = (double)glyph->geometry.width / PANGO_SCALE, scale = setter->spec->size / EM;
    // An accent turns with its letter.
    if (advance > 0) setter->span = (Vec){(pen->x + advance / 2) * scale, advance * scale};
    if (setter->spans.count < 2 * setter->lines.count)
      array_append(&setter->spans, ((double[]){setter->span.x, setter->span.y}), 2);
    pen->x += advance;
  }
}

static void add_lines(Setter *setter, PangoLayout *layout) {
  const TypeSpec *spec = setter->spec;
  PangoFontMetrics *metrics = pango_font_get_metrics(setter->font, NULL);
  double leading = spec->leading > 0 ? spec->leading * EM
                                     : (double)pango_font_metrics_get_height(metrics) / PANGO_SCALE;
  pango_font_metrics_unref(metrics);
  int line = 0;
  for (GSList *at = pango_layout_get_lines_readonly(layout); at; at = at->next, line++) {
    GSList *runs = ((PangoLayoutLine *)at->data)->runs;
    double width = 0;
    for (GSList *run = runs; run; run = run->next) {
      const PangoGlyphString *glyphs = ((PangoGlyphItem *)run->data)->glyphs;
      for (int i = 0; i < glyphs->num_glyphs; i++) width += glyphs->glyphs[i].geometry.width;
    }
    setter->result->advance =
        greater(setter->result->advance, width / PANGO_SCALE * spec->size / EM);
    Vec pen = {-spec->align * width / PANGO_SCALE, line * leading};
    for (GSList *run = runs; run; run = run->next) add_run(setter, run->data, &pen, line + 1);
  }
}

static PangoLayout *lay_out(const TypeSpec *spec, PangoContext *context,
                            const PangoFontDescription *face) {
  PangoLayout *layout = pango_layout_new(context);
  PangoAttrList *attributes = pango_attr_list_new();
  if (spec->tracking != 0)
    pango_attr_list_insert(
        attributes, pango_attr_letter_spacing_new((int)round(spec->tracking * EM * PANGO_SCALE)));
  pango_attr_list_insert(attributes, pango_attr_insert_hyphens_new(FALSE));
  if (spec->features)
    pango_attr_list_insert(attributes, pango_attr_font_features_new(spec->features));
  pango_layout_set_attributes(layout, attributes);
  pango_layout_set_justify(layout, spec->justifies);
  pango_attr_list_unref(attributes);
  pango_layout_set_font_description(layout, face);
  if (spec->width > 0)
    pango_layout_set_width(layout, (int)lesser(spec->width / spec->size * EM * PANGO_SCALE, 1e9));
  pango_layout_set_text(layout, spec->text, -1);
  return layout;
}

static void discard(Typeset *result) {
  object_drop(result->glyphs);
  object_drop(result->lines);
  object_drop(result->spans);
  array_free(&result->font_files);
  array_free(&result->warnings);
}

bool type_set(const TypeSpec *spec, Typeset *result, Error *error) {
  if (!g_utf8_validate(spec->text, -1, NULL))
    return fail(error,
                "the text is not valid UTF-8; cut strings with the utf8 library, not with :sub");
  *result = (Typeset){0};
  Font font;
  if (!font_open(spec, &font, &result->warnings, error)) return false;
  if (!font_set_axes(spec, &font, error)) {
    font_close(&font);
    return false;
  }
  // Unbounded, because cairo drops glyphs that miss the surface.
  cairo_surface_t *nowhere = cairo_recording_surface_create(CAIRO_CONTENT_ALPHA, NULL);
  Setter setter = {spec, font.loaded, cairo_create(nowhere), result, .span = {0, 0}};
  PangoLayout *layout = lay_out(spec, font.context, font.face);
  result->glyphs = shapes_new();
  add_lines(&setter, layout);
  result->lines = column_take(&setter.lines);
  result->spans = column_take(&setter.spans);
  font_warn(spec, &font, &result->warnings);
  bool is_drawn = setter.own_outlines || !setter.own_pictures ||
                  font_refuse(spec, font_picture_kind(font.loaded), error);
  if (!is_drawn) discard(result);
  g_object_unref(layout);
  cairo_destroy(setter.cr);
  cairo_surface_destroy(nowhere);
  font_close(&font);
  return is_drawn;
}
