#include "import/type_font.h"

#include <pango/pangofc-fontmap.h>
#include <unistd.h>

// This needs fontconfig.h before it, which Pango has included.
#include <fontconfig/fcfreetype.h>

#include "os/system.h"

#define DEFAULT_FAMILY "Inter"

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

const char *font_property(PangoFont *font, const char *property, int index) {
  FcChar8 *value = NULL;
  if (font)
    FcPatternGetString(pango_fc_font_get_pattern(PANGO_FC_FONT(font)), property, index, &value);
  return (const char *)value;
}

bool font_has_outlines(PangoFont *font) {
  FcBool outline = FcTrue;
  if (font)
    FcPatternGetBool(pango_fc_font_get_pattern(PANGO_FC_FONT(font)), FC_OUTLINE, 0, &outline);
  return outline;
}

const char *font_picture_kind(PangoFont *font) {
  static const struct {
    const char *table, *kind;
  } KINDS[] = {{"SVG ", "SVG pictures"},
               {"COLR", "coloured layers"},
               {"CBDT", "bitmaps"},
               {"sbix", "bitmaps"},
               {"EBDT", "bitmaps"}};
  hb_face_t *face = hb_font_get_face(pango_font_get_hb_font(font));
  for (size_t i = 0; i < COUNT_OF(KINDS); i++) {
    hb_blob_t *table = hb_face_reference_table(face, hb_tag_from_string(KINDS[i].table, 4));
    bool has_table = hb_blob_get_length(table) > 0;
    hb_blob_destroy(table);
    if (has_table) return KINDS[i].kind;
  }
  return font_has_outlines(font) ? NULL : "bitmaps";
}

bool font_refuse(const TypeSpec *spec, const char *kind, Error *error) {
  return fail(error,
              "the font '%s' has %s for glyphs, and craze draws only outlines; choose a .ttf or "
              ".otf that has them, such as this font's monochrome version",
              spec->name, kind);
}

// Pango passes over fonts that it cannot use, as if they were not installed.
static bool check_format(const TypeSpec *spec, PangoContext *context, Error *error) {
  FcConfig *config =
      pango_fc_font_map_get_config(PANGO_FC_FONT_MAP(pango_context_get_font_map(context)));
  FcPattern *wanted = FcPatternCreate();
  if (spec->family) FcPatternAddString(wanted, FC_FAMILY, (const FcChar8 *)spec->family);
  FcObjectSet *properties = FcObjectSetBuild(FC_OUTLINE, FC_FONTFORMAT, NULL);
  FcFontSet *fonts = FcFontList(config, wanted, properties);
  bool has_outlines = false, is_usable = !fonts || !fonts->nfont;
  for (int i = 0; !is_usable && i < fonts->nfont; i++) {
    FcBool outline = FcFalse;
    FcChar8 *format = NULL;
    FcPatternGetBool(fonts->fonts[i], FC_OUTLINE, 0, &outline);
    FcPatternGetString(fonts->fonts[i], FC_FONTFORMAT, 0, &format);
    has_outlines |= outline;
    is_usable =
        outline && (!g_strcmp0((char *)format, "TrueType") || !g_strcmp0((char *)format, "CFF"));
  }
  if (fonts) FcFontSetDestroy(fonts);
  FcObjectSetDestroy(properties);
  FcPatternDestroy(wanted);
  if (is_usable) return true;
  return has_outlines ? fail(error,
                             "the font '%s' is neither TrueType nor OpenType, so craze cannot draw "
                             "it; use its .ttf or .otf, or convert it with FontForge",
                             spec->name)
                      : font_refuse(spec, "pictures", error);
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

bool font_open(const TypeSpec *spec, Font *font, Text *warnings, Error *error) {
  const Library *library = library_for(spec->font_file);
  if (!library) return fail(error, "%s is not a font; use a .ttf or .otf file", spec->name);
  if (!check_format(spec, library->context, error)) return false;
  font->context = library->context;
  font->face =
      library->face ? pango_font_description_copy(library->face) : pango_font_description_new();
  font->loaded = choose_font(spec, font->context, font->face, warnings);
  if (!font->loaded) {
    pango_font_description_free(font->face);
    return fail(error, "no font is installed; install " DEFAULT_FAMILY " (Debian's fonts-inter)");
  }
  return true;
}

void font_close(Font *font) {
  g_object_unref(font->loaded);
  pango_font_description_free(font->face);
}
