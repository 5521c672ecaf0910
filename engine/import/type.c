#include "import/type.h"

#include <hb-ot.h>
#include <pango/pangocairo.h>
#include <pango/pangofc-fontmap.h>
#include <unistd.h>

// This needs fontconfig.h before it, which Pango has included.
#include <fontconfig/fcfreetype.h>

#include "os/system.h"

#define DEFAULT_FAMILY "Inter"

enum { EM = 1024 };

// A Pango context that sees the system's fonts, or one font file alone.
typedef struct {
  char *file;
  PangoContext *context;
  PangoFontDescription *face; // The file's own.
  pid_t owner;                // A fork lacks the threads that Pango may count on.
} Library;

static ARRAY(Library) libraries;

static PangoFontDescription *confine_to_file(PangoFontMap *map, const char *file) {
  int faces = 0;
  FcPattern *pattern = FcFreeTypeQuery((const FcChar8 *)file, 0, NULL, &faces);
  if (!pattern) return NULL;
  FcConfig *config = FcConfigCreate();
  FcConfigAppFontAddFile(config, (const FcChar8 *)file);
  pango_fc_font_map_set_config(PANGO_FC_FONT_MAP(map), config);
  PangoFontDescription *face = pango_fc_font_description_from_pattern(pattern, FALSE);
  FcConfigDestroy(config);
  FcPatternDestroy(pattern);
  return face;
}

// A bundle brings its typeface, and settings that suit its own fontconfig.
static void start_fontconfig(void) {
  static bool has_started;
  if (has_started) return;
  has_started = true;
  char *program = realpath(os_own_program(), NULL),
       *settings = g_canonicalize_filename("../../share/craze/fontconfig", program ? program : "/");
  if (g_file_test(settings, G_FILE_TEST_IS_DIR)) {
    FcConfig *config = FcConfigCreate();
    FcConfigParseAndLoad(config, (const FcChar8 *)settings, FcTrue);
    FcConfigSetCurrent(config);
    FcConfigDestroy(config);
  }
  g_free(settings);
  free(program);
  FcInit(); // Newer fontconfigs warn when an older pango leaves this out.
}

static const Library *library_for(const char *file) {
  for (size_t i = 0; i < libraries.count; i++)
    if (libraries.at[i].owner == getpid() && !g_strcmp0(libraries.at[i].file, file))
      return &libraries.at[i];
  start_fontconfig();
  PangoFontMap *map = pango_cairo_font_map_new_for_font_type(CAIRO_FONT_TYPE_FT);
  PangoFontDescription *face = file ? confine_to_file(map, file) : NULL;
  PangoContext *context = file && !face ? NULL : pango_font_map_create_context(map);
  g_object_unref(map);
  if (!context) return NULL;
  cairo_font_options_t *options = cairo_font_options_create();
  cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
  cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
  pango_cairo_context_set_font_options(context, options);
  cairo_font_options_destroy(options);
  pango_context_set_round_glyph_positions(context, FALSE);
  pango_context_set_language(context, pango_language_from_string("en")); // Not the user's locale.
  array_push(&libraries, (Library){g_strdup(file), context, face, getpid()});
  return &array_last(&libraries);
}

bool type_fonts_have_changed(void) {
  return libraries.count && !FcConfigUptoDate(NULL);
}

static const char *font_property(PangoFont *font, const char *property, int index) {
  FcChar8 *value = NULL;
  if (font)
    FcPatternGetString(pango_fc_font_get_pattern(PANGO_FC_FONT(font)), property, index, &value);
  return (const char *)value;
}

// Colour emoji are pictures, and would be traced pixel by pixel.
static bool has_outlines(PangoFont *font) {
  FcBool outline = FcTrue;
  if (font)
    FcPatternGetBool(pango_fc_font_get_pattern(PANGO_FC_FONT(font)), FC_OUTLINE, 0, &outline);
  return outline;
}

static bool is_of_family(PangoFont *font, const char *family) {
  static const char *const GENERIC[] = {"serif", "sans-serif", "sans", "monospace", "mono"};
  for (size_t i = 0; i < COUNT_OF(GENERIC); i++)
    if (font && !strcasecmp(family, GENERIC[i])) return true;
  for (int i = 0; font_property(font, FC_FAMILY, i); i++)
    if (!strcasecmp(font_property(font, FC_FAMILY, i), family)) return true;
  return false;
}

// Loads the font, and leaves in `face` the one that it settled on.
static PangoFont *choose_font(const TypeSpec *spec, PangoContext *context,
                              PangoFontDescription *face, Text *warnings) {
  if (spec->weight > 0) pango_font_description_set_weight(face, (PangoWeight)spec->weight);
  if (spec->italic) pango_font_description_set_style(face, PANGO_STYLE_ITALIC);
  pango_font_description_set_absolute_size(face, EM * PANGO_SCALE);
  if (spec->family) pango_font_description_set_family(face, spec->family);
  PangoFont *font = pango_context_load_font(context, face);
  if (!font || !spec->family || is_of_family(font, spec->family)) return font;
  g_object_unref(font);
  pango_font_description_set_family(face, DEFAULT_FAMILY);
  font = pango_context_load_font(context, face);
  const char *stand_in = font_property(font, FC_FAMILY, 0);
  if (stand_in)
    text_print(warnings,
               "the font '%s' is not installed, so the text is set in %s; install it, or give "
               "`font` a font file\n",
               spec->family, stand_in);
  return font;
}

// Fontconfig fakes a bold by thickening, and an italic by slanting.
static void warn_of_style(const TypeSpec *spec, PangoFont *font, Text *warnings) {
  const FcPattern *pattern = pango_fc_font_get_pattern(PANGO_FC_FONT(font));
  FcBool is_thickened = FcFalse;
  FcMatrix *matrix = NULL;
  double weight = FC_WEIGHT_REGULAR;
  int slant = FC_SLANT_ROMAN;
  FcPatternGetBool(pattern, FC_EMBOLDEN, 0, &is_thickened);
  FcPatternGetMatrix(pattern, FC_MATRIX, 0, &matrix);
  FcPatternGetDouble(pattern, FC_WEIGHT, 0, &weight);
  FcPatternGetInteger(pattern, FC_SLANT, 0, &slant);
  const char *family = font_property(font, FC_FAMILY, 0);
  if (spec->weight > 0 &&
      (is_thickened || fabs(FcWeightToOpenTypeDouble(weight) - spec->weight) > 50))
    text_print(
        warnings,
        "the font '%s' has no weight of %g; choose one that it has, or that weight's own file\n",
        family, spec->weight);
  if (spec->italic && (slant == FC_SLANT_ROMAN || (matrix && matrix->xy != 0)))
    text_print(warnings,
               "the font '%s' has no italic; choose one that has, or the italic's own file\n",
               family);
}

static bool has_feature(hb_face_t *face, hb_tag_t table, hb_tag_t wanted) {
  hb_tag_t tag = 0;
  for (unsigned i = 0, count = 1;
       i < hb_ot_layout_table_get_feature_tags(face, table, i, &count, &tag); i++)
    if (tag == wanted) return true;
  return false;
}

static void warn_of_features(const TypeSpec *spec, PangoFont *font, Text *warnings) {
  hb_face_t *face = hb_font_get_face(pango_font_get_hb_font(font));
  char **features = g_strsplit(spec->features ? spec->features : "", ",", -1);
  hb_feature_t feature;
  for (char **text = features; *text; text++)
    if (hb_feature_from_string(*text, -1, &feature) && feature.value &&
        !has_feature(face, HB_OT_TAG_GSUB, feature.tag) &&
        !has_feature(face, HB_OT_TAG_GPOS, feature.tag))
      text_print(warnings,
                 "the font '%s' has no feature '%.4s'; leave it out, or choose another font\n",
                 font_property(font, FC_FAMILY, 0), *text);
  g_strfreev(features);
}

typedef struct {
  const TypeSpec *spec;
  PangoFont *font;
  cairo_t *cr;
  Typeset *result;
  Numbers lines, spans;
  Vec span;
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

static void add_glyph(Setter *setter, PangoGlyph glyph, Vec pen, int line) {
  cairo_new_path(setter->cr);
  cairo_glyph_path(setter->cr, &(cairo_glyph_t){glyph, 0, 0}, 1);
  cairo_path_t *path = cairo_copy_path(setter->cr);
  Shapes *glyphs = setter->result->glyphs;
  size_t contours = glyphs->contours.count;
  Vec p[3] = {0};
  for (int i = 0; i < path->num_data; i += path->data[i].header.length) {
    const cairo_path_data_t *data = &path->data[i];
    for (int k = 1; k < data->header.length; k++)
      p[k - 1] = vec_step(setter->spec->at, vec_add(pen, (Vec){data[k].point.x, data[k].point.y}),
                          setter->spec->size / EM);
    int next = i + data->header.length;
    bool leads_on = next < path->num_data && path->data[next].header.type != CAIRO_PATH_MOVE_TO;
    if (data->header.type == CAIRO_PATH_MOVE_TO && leads_on) shapes_move_to(glyphs, p[0]);
    if (data->header.type == CAIRO_PATH_LINE_TO) shapes_line_to(glyphs, p[0]);
    if (data->header.type == CAIRO_PATH_CURVE_TO) shapes_curve_to(glyphs, p[0], p[1], p[2]);
    if (data->header.type == CAIRO_PATH_CLOSE_PATH) shapes_close(glyphs);
  }
  cairo_path_destroy(path);
  if (glyphs->contours.count == contours) return;
  shapes_end_item(glyphs);
  array_push(&setter->lines, line);
}

static void add_run(Setter *setter, const PangoGlyphItem *run, Vec *pen, int line) {
  PangoFont *font = run->item->analysis.font;
  const char *file = has_outlines(font) ? font_property(font, FC_FILE, 0) : NULL;
  if (file)
    cairo_set_scaled_font(setter->cr, pango_cairo_font_get_scaled_font(PANGO_CAIRO_FONT(font)));
  for (int i = 0; i < run->glyphs->num_glyphs; i++) {
    const PangoGlyphInfo *glyph = &run->glyphs->glyphs[i];
    const char *letter = setter->spec->text + run->item->offset + run->glyphs->log_clusters[i];
    Vec offset = {glyph->geometry.x_offset, glyph->geometry.y_offset};
    if (glyph->glyph != PANGO_GLYPH_EMPTY && (!file || glyph->glyph & PANGO_GLYPH_UNKNOWN_FLAG)) {
      warn_of_glyph(setter, letter, NULL);
    } else if (glyph->glyph != PANGO_GLYPH_EMPTY) {
      if (g_strcmp0(file, font_property(setter->font, FC_FILE, 0)))
        warn_of_glyph(setter, letter, font);
      add_line_once(&setter->result->font_files, file);
      add_glyph(setter, glyph->glyph, vec_step(*pen, offset, 1.0 / PANGO_SCALE), line);
    }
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

bool type_set(const TypeSpec *spec, Typeset *result, Error *error) {
  if (!g_utf8_validate(spec->text, -1, NULL))
    return fail(error,
                "the text is not valid UTF-8; cut strings with the utf8 library, not with :sub");
  const Library *library = library_for(spec->font_file);
  if (!library)
    return fail(error, "%s is not a font; use a .ttf or .otf file", path_name(spec->font_file));
  *result = (Typeset){0};
  PangoFontDescription *face =
      library->face ? pango_font_description_copy(library->face) : pango_font_description_new();
  Setter setter = {spec, choose_font(spec, library->context, face, &result->warnings), NULL, result,
                   .span = {0, 0}};
  if (setter.font) {
    // Unbounded, because cairo drops glyphs that miss the surface.
    cairo_surface_t *nowhere = cairo_recording_surface_create(CAIRO_CONTENT_ALPHA, NULL);
    setter.cr = cairo_create(nowhere);
    PangoLayout *layout = lay_out(spec, library->context, face);
    result->glyphs = shapes_new();
    add_lines(&setter, layout);
    result->lines = column_take(&setter.lines);
    result->spans = column_take(&setter.spans);
    warn_of_style(spec, setter.font, &result->warnings);
    warn_of_features(spec, setter.font, &result->warnings);
    g_object_unref(layout);
    g_object_unref(setter.font);
    cairo_destroy(setter.cr);
    cairo_surface_destroy(nowhere);
  }
  pango_font_description_free(face);
  return setter.font ||
         fail(error, "no font is installed; install " DEFAULT_FAMILY " (Debian's fonts-inter)");
}
