#include "import/svg_values.h"

#include "import/svg_geometry.h"
#include "import/svg_paint.h"
#include "paint/css.h"

typedef bool Check(const char *value, Error *error);

static bool is_length(const char *value, Error *error) {
  return svg_length(value, 1, &(double){0}) ||
         fail(error, "'%.40s' is not a length; write a number such as 12.5 or 10mm", value);
}

static bool is_at_least(double least, const char *value, Error *error) {
  double number = least;
  return (svg_length(value, 1, &number) && number >= least) ||
         fail(error, "'%.40s' is not a number of %g or more", value, least);
}

static bool is_size(const char *value, Error *error) {
  return is_length(value, error) && is_at_least(0, value, error);
}

static bool is_miter_limit(const char *value, Error *error) {
  return is_at_least(1, value, error);
}

static bool is_share(const char *value, Error *error) {
  return svg_length(value, 1, &(double){0}) ||
         fail(error, "'%.40s' is not a number; write one such as 0.5 or 50%%", value);
}

static bool is_dashes(const char *value, Error *error) {
  if (!g_ascii_strcasecmp(value, "none")) return true;
  char **words = g_strsplit_set(value, " ,", -1);
  bool ok = true;
  for (char **word = words; *word && ok; word++) ok = is_size(*word, error);
  g_strfreev(words);
  return ok;
}

static bool is_paint(const char *value, Error *error) {
  return g_str_has_prefix(value, "url(") || g_str_has_prefix(value, "var(") ||
         svg_plain_paint(value, &(SvgPaint){0}, error);
}

static bool is_color(const char *value, Error *error) {
  return !g_ascii_strcasecmp(value, "currentColor") || svg_color(value, &(Color){0}, error);
}

static bool is_transform(const char *value, Error *error) {
  return svg_transform(value, &(Matrix){0}) ||
         fail(error, "cannot read '%.60s'; write it like translate(10 20) rotate(45)", value);
}

static bool is_view_box(const char *value, Error *error) {
  return svg_box(value, &(Box){0}) ||
         fail(error, "cannot read '%.40s'; write the left, top, width and height", value);
}

static bool is_reference(const char *value, Error *error) {
  return strchr(value, '(') || !g_ascii_strcasecmp(value, "none") ||
         fail(error, "cannot read '%.40s'; write it like url(#id)", value);
}

static bool is_one_of(const char *keywords, const char *value, Error *error) {
  char **words = g_strsplit(keywords, ", ", -1);
  bool found = false;
  for (char **word = words; *word; word++) found |= !g_ascii_strcasecmp(*word, value);
  g_strfreev(words);
  return found || fail(error, "'%.40s' is not one of %s", value, keywords);
}

// Each has a check or a list of keywords.
static const struct {
  const char *name, *initial;
  Check *check;
  const char *keywords;
} PROPERTIES[] = {
    {"fill", "black", is_paint, NULL},
    {"stroke", "none", is_paint, NULL},
    {"color", "black", is_paint, NULL},
    {"stop-color", "black", is_color, NULL},
    {"opacity", "1", is_share, NULL},
    {"fill-opacity", "1", is_share, NULL},
    {"stroke-opacity", "1", is_share, NULL},
    {"stop-opacity", "1", is_share, NULL},
    {"offset", "0", is_share, NULL},
    {"stroke-width", "1", is_size, NULL},
    {"stroke-miterlimit", "4", is_miter_limit, NULL},
    {"stroke-dasharray", "none", is_dashes, NULL},
    {"stroke-dashoffset", "0", is_length, NULL},
    {"stroke-linecap", "butt", NULL, "butt, round, square"},
    {"stroke-linejoin", "miter", NULL, "miter, round, bevel"},
    {"fill-rule", "nonzero", NULL, "nonzero, evenodd"},
    {"clip-rule", "nonzero", NULL, "nonzero, evenodd"},
    {"visibility", "visible", NULL, "visible, hidden, collapse"},
    {"gradientunits", "objectBoundingBox", NULL, "objectBoundingBox, userSpaceOnUse"},
    {"spreadmethod", "pad", NULL, "pad, reflect, repeat"},
    {"transform", "none", is_transform, NULL},
    {"gradienttransform", "none", is_transform, NULL},
    {"clip-path", "none", is_reference, NULL},
    {"mask", "none", is_reference, NULL},
    {"viewbox", "", is_view_box, NULL},
    {"x", "0", is_length, NULL},
    {"y", "0", is_length, NULL},
    {"x1", "0", is_length, NULL},
    {"y1", "0", is_length, NULL},
    {"x2", "0", is_length, NULL},
    {"y2", "0", is_length, NULL},
    {"cx", "0", is_length, NULL},
    {"cy", "0", is_length, NULL},
    {"fx", "auto", is_length, NULL},
    {"fy", "auto", is_length, NULL},
    {"fr", "0", is_size, NULL},
    {"r", "0", is_size, NULL},
    {"rx", "auto", is_size, NULL},
    {"ry", "auto", is_size, NULL},
    {"width", "auto", is_size, NULL},
    {"height", "auto", is_size, NULL},
};

const char *svg_checked_value(const char *name, const char *value, Error *error) {
  if (!g_ascii_strcasecmp(value, "inherit") || !g_ascii_strcasecmp(value, "unset")) return value;
  for (size_t i = 0; i < COUNT_OF(PROPERTIES); i++) {
    if (strcmp(name, PROPERTIES[i].name)) continue;
    if (!g_ascii_strcasecmp(value, "initial")) return PROPERTIES[i].initial;
    bool ok = PROPERTIES[i].check ? PROPERTIES[i].check(value, error)
                                  : is_one_of(PROPERTIES[i].keywords, value, error);
    return ok ? value : NULL;
  }
  return value;
}
