#include "import/type_style.h"

#include <hb-ot.h>
#include <pango/pangofc-font.h>

// The setting that makes a variable font italic, or false when it has no axis for that.
static bool find_italic_axis(PangoFont *font, hb_variation_t *setting) {
  const float USUAL_SLANT = -12; // In degrees anticlockwise.
  hb_face_t *face = hb_font_get_face(pango_font_get_hb_font(font));
  hb_ot_var_axis_info_t axis;
  if (hb_ot_var_find_axis_info(face, HB_OT_TAG_VAR_AXIS_ITALIC, &axis) && axis.max_value > 0)
    *setting = (hb_variation_t){axis.tag, axis.max_value};
  else if (hb_ot_var_find_axis_info(face, HB_OT_TAG_VAR_AXIS_SLANT, &axis) && axis.min_value < 0)
    *setting =
        (hb_variation_t){axis.tag, MAX(axis.min_value, MIN(USUAL_SLANT, axis.default_value))};
  else
    return false;
  return true;
}

static bool has_false_slant(PangoFont *font) {
  FcMatrix *matrix = NULL;
  FcPatternGetMatrix(pango_fc_font_get_pattern(PANGO_FC_FONT(font)), FC_MATRIX, 0, &matrix);
  return matrix && matrix->xy != 0;
}

// Asking for an italic sets no axis, even where the font names an italic instance. So this takes
// the upright, and sets the axis itself.
static PangoFont *set_italic_axis(PangoFont *font, PangoContext *context,
                                  PangoFontDescription *face) {
  hb_variation_t setting;
  if (!find_italic_axis(font, &setting)) return font;
  char text[128];
  hb_variation_to_string(&setting, text, sizeof text);
  pango_font_description_set_variations(face, text);
  pango_font_description_set_style(face, PANGO_STYLE_NORMAL);
  PangoFont *upright = pango_context_load_font(context, face);
  bool is_same_file =
      !g_strcmp0(font_property(upright, FC_FILE, 0), font_property(font, FC_FILE, 0));
  g_object_unref(font);
  if (is_same_file) return upright;
  g_object_unref(upright);
  pango_font_description_set_style(face, PANGO_STYLE_ITALIC);
  return pango_context_load_font(context, face);
}

static bool check_axis(PangoFont *font, hb_variation_t setting, Error *error) {
  hb_face_t *face = hb_font_get_face(pango_font_get_hb_font(font));
  const char *family = font_property(font, FC_FAMILY, 0);
  char tag[5] = "";
  hb_ot_var_axis_info_t axis;
  hb_tag_to_string(setting.tag, tag);
  if (hb_ot_var_find_axis_info(face, setting.tag, &axis))
    return (setting.value >= axis.min_value && setting.value <= axis.max_value) ||
           fail(error, "the axis '%s' of the font '%s' runs from %g to %g; %g is outside that", tag,
                family, axis.min_value, axis.max_value, setting.value);
  Text known = {0};
  for (unsigned i = 0, count = 1; i < hb_ot_var_get_axis_infos(face, i, &count, &axis); i++)
    text_print(&known, "%s%c%c%c%c", i ? ", " : "its axes are ", HB_UNTAG(axis.tag));
  fail(error, "the font '%s' has no axis '%s'; %s", family, tag,
       known.count ? known.at : "it is not a variable font, so choose one that is");
  array_free(&known);
  return false;
}

// They come after the italic's own setting, and so override it.
static bool set_axes(const TypeSpec *spec, Font *font, Error *error) {
  char **settings = g_strsplit(spec->axes, ",", -1);
  bool ok = true;
  hb_variation_t setting;
  for (char **text = settings; ok && *text; text++)
    ok = !hb_variation_from_string(*text, -1, &setting) || check_axis(font->loaded, setting, error);
  g_strfreev(settings);
  if (!ok) return false;
  const char *earlier = pango_font_description_get_variations(font->face);
  char *all = earlier ? g_strconcat(earlier, ",", spec->axes, NULL) : g_strdup(spec->axes);
  pango_font_description_set_variations(font->face, all);
  g_free(all);
  g_object_unref(font->loaded);
  font->loaded = pango_context_load_font(font->context, font->face);
  return true;
}

// Fontconfig fakes a bold by thickening, and an italic by slanting.
static void warn_of_style(const TypeSpec *spec, PangoFont *font, Text *warnings) {
  const FcPattern *pattern = pango_fc_font_get_pattern(PANGO_FC_FONT(font));
  FcBool is_thickened = FcFalse;
  double weight = FC_WEIGHT_REGULAR;
  int slant = FC_SLANT_ROMAN;
  FcPatternGetBool(pattern, FC_EMBOLDEN, 0, &is_thickened);
  FcPatternGetDouble(pattern, FC_WEIGHT, 0, &weight);
  FcPatternGetInteger(pattern, FC_SLANT, 0, &slant);
  const char *family = font_property(font, FC_FAMILY, 0);
  if (spec->weight > 0 &&
      (is_thickened || fabs(FcWeightToOpenTypeDouble(weight) - spec->weight) > 50))
    text_print(
        warnings,
        "the font '%s' has no weight of %g; choose one that it has, or that weight's own file\n",
        family, spec->weight);
  if (spec->italic && (slant == FC_SLANT_ROMAN || has_false_slant(font)) &&
      !find_italic_axis(font, &(hb_variation_t){0}))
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

bool font_set_axes(const TypeSpec *spec, Font *font, Error *error) {
  if (spec->italic) font->loaded = set_italic_axis(font->loaded, font->context, font->face);
  return !spec->axes || set_axes(spec, font, error);
}

void font_warn(const TypeSpec *spec, const Font *font, Text *warnings) {
  warn_of_style(spec, font->loaded, warnings);
  warn_of_features(spec, font->loaded, warnings);
}
