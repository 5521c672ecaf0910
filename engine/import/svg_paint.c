#include "import/svg_paint.h"

#include "geom/measure.h"
#include "geom/overlay.h"
#include "geom/path_data.h"
#include "import/svg_geometry.h"
#include "paint/css.h"

void svg_skip(SvgDocument *document, const char *what) {
  Text *skipped = document->skipped;
  if (!skipped->count || (skipped->count < 400 && !strstr(skipped->at, what)))
    text_print(skipped, "%s%.60s", skipped->count ? ", " : "", what);
}

const Element *svg_find(const SvgDocument *document, const char *reference) {
  if (!reference) return NULL;
  if (g_str_has_prefix(reference, "url(")) reference += 4;
  reference += strspn(reference, " '\"");
  if (*reference++ != '#') return NULL;
  char *id = g_strndup(reference, strcspn(reference, " '\")"));
  const Element *found = g_hash_table_lookup(document->by_id, id);
  g_free(id);
  return found;
}

const Element *svg_linked(const SvgDocument *document, const Element *element) {
  const char *link = xml_attribute(element, "href");
  return svg_find(document, link ? link : xml_attribute(element, "xlink:href"));
}

SvgLook svg_first_look(void) {
  Color black = {0, 0, 0, 1};
  return (SvgLook){.fill = {black, false, 1},
                   .stroke = {.opacity = 1},
                   .current = black,
                   .opacity = 1,
                   .font_size = 16,
                   .pen = {.width.constant = 1, .cap = CAP_BUTT, .join = JOIN_MITER}};
}

// NULL when it is inherited.
static const char *property(GHashTable *style, const char *name) {
  const char *value = g_hash_table_lookup(style, name);
  return value && *value && g_ascii_strcasecmp(value, "inherit") &&
                 g_ascii_strcasecmp(value, "unset")
             ? value
             : NULL;
}

// A property of a stop, from the stop itself, or from above where it says "inherit".
static char *stop_property(const SvgDocument *document, const Element *stop, const char *name) {
  char *value = NULL;
  for (bool inherits = true; inherits && stop->name; stop = stop->parent) {
    GHashTable *style = style_of(&document->sheet, stop);
    const char *own = g_hash_table_lookup(style, name);
    inherits = own ? !strcmp(own, "inherit") : !strcmp(name, "color");
    if (!inherits) value = g_strdup(own);
    g_hash_table_unref(style);
  }
  return value;
}

static Color color_of_stop(const SvgDocument *document, const Element *stop) {
  char *text = stop_property(document, stop, "stop-color"),
       *share = stop_property(document, stop, "stop-opacity");
  if (text && !g_ascii_strcasecmp(text, "currentColor")) {
    g_free(text);
    text = stop_property(document, stop, "color");
  }
  Color color;
  double opacity = 1;
  if (!text || !css_parse_color(text, &color, &(Error){0})) color = (Color){0, 0, 0, 1};
  svg_length(share, 1, &opacity, &(Error){0});
  color.a *= clamp(opacity, 0, 1);
  g_free(share);
  g_free(text);
  return color;
}

// The mean of a gradient's stops, or grey for anything else.
static Color stand_in(const SvgDocument *document, const Element *server) {
  for (int hops = 0; server && !server->children.count && hops < 16; hops++)
    server = svg_linked(document, server);
  Oklab mean = color_to_oklab((Color){0.5, 0.5, 0.5, server != NULL});
  for (size_t i = 0, stops = 0; server && i < server->children.count; i++)
    if (svg_is(server->children.at[i], "stop"))
      mean = oklab_mix(mean, color_to_oklab(color_of_stop(document, server->children.at[i])),
                       1.0 / (double)++stops);
  return color_from_oklab(mean);
}

static bool read_paint(SvgDocument *document, const char *text, SvgPaint *paint, Error *error) {
  if (!text) return true;
  paint->is_current =
      !g_ascii_strcasecmp(text, "currentColor") || g_str_has_prefix(text, "context-");
  paint->color = (Color){0};
  const char *fallback = g_str_has_prefix(text, "url(") ? strstr(text, ") ") : NULL;
  if (fallback && !svg_find(document, text) &&
      css_parse_color(fallback + 2, &paint->color, &(Error){0}))
    return true;
  if (g_str_has_prefix(text, "url(") || g_str_has_prefix(text, "var(")) {
    svg_skip(document,
             *text == 'u' ? "gradients and patterns (each is one flat colour)" : "CSS variables");
    paint->color = stand_in(document, svg_find(document, text));
    paint->is_current = *text == 'v';
    return true;
  }
  char *plain = g_strdup(text), *profiled = strstr(plain, " icc-color(");
  if (profiled) *profiled = '\0';
  bool ok = paint->is_current || !g_ascii_strcasecmp(plain, "none") ||
            css_parse_color(plain, &paint->color, error);
  g_free(plain);
  return ok;
}

static void read_choice(const char *text, const char *const *names, void *choice) {
  for (int i = 0; text && names[i]; i++)
    if (!g_ascii_strcasecmp(text, names[i])) memcpy(choice, &i, sizeof i);
}

static void read_dashes(const char *text, double diagonal, Stroke *pen) {
  if (!text) return;
  double period = 0;
  int count = 0;
  char **words = g_strsplit_set(text, " ,", -1);
  for (char **word = words; *word && count < MAX_DASHES / 2; word++) {
    if (!**word) continue;
    double *length = &pen->dashes[count++];
    period += svg_length(*word, diagonal, length, &(Error){0}) && *length >= 0 ? *length : NAN;
  }
  g_strfreev(words);
  pen->dash_count = period > 0 ? count : 0;
}

static gboolean write_em(const GMatchInfo *match, GString *out, gpointer font_size) {
  char *text = g_match_info_fetch(match, 0);
  g_string_append_printf(out, "%.17g",
                         strtod(text, NULL) * *(double *)font_size / (strchr(text, 'x') ? 2 : 1));
  g_free(text);
  return false;
}

static void resolve_ems(GHashTable *style, const char *name, double font_size) {
  static GRegex *ems;
  const char *value = g_hash_table_lookup(style, name);
  if (!value || !(strstr(value, "em") || strstr(value, "ex"))) return;
  if (!ems) ems = g_regex_new("[0-9.]++e[mx]\\b", 0, 0, NULL);
  char *plain = g_regex_replace_eval(ems, value, -1, 0, 0, write_em, &font_size, NULL);
  if (plain) g_hash_table_insert(style, g_strdup(name), plain);
}

static void update_font_size(GHashTable *style, SvgLook *look) {
  static const char *const LENGTHS[] = {"x",
                                        "y",
                                        "x1",
                                        "y1",
                                        "x2",
                                        "y2",
                                        "cx",
                                        "cy",
                                        "r",
                                        "rx",
                                        "ry",
                                        "width",
                                        "height",
                                        "stroke-width",
                                        "stroke-dasharray",
                                        "stroke-dashoffset"};
  resolve_ems(style, "font-size", look->font_size);
  svg_length(property(style, "font-size"), look->font_size, &look->font_size, &(Error){0});
  for (size_t i = 0; i < COUNT_OF(LENGTHS); i++) resolve_ems(style, LENGTHS[i], look->font_size);
}

SvgLook svg_look_at(SvgDocument *document, const Element *element, double diagonal) {
  if (!element->name) return svg_first_look();
  SvgLook look = svg_look_at(document, element->parent, diagonal);
  GHashTable *style = style_of(&document->sheet, element);
  svg_update_look(document, style, diagonal, &look, &(Error){0});
  g_hash_table_unref(style);
  look.opacity = 1;
  return look;
}

bool svg_update_look(SvgDocument *document, GHashTable *style, double diagonal, SvgLook *look,
                     Error *error) {
  SvgPaint current = {look->current, true, 1};
  double opacity = 1;
  update_font_size(style, look);
  look->scales_stroke = g_strcmp0(property(style, "vector-effect"), "non-scaling-stroke");
  if (!read_paint(document, property(style, "color"), &current, error) ||
      !read_paint(document, property(style, "fill"), &look->fill, error) ||
      !read_paint(document, property(style, "stroke"), &look->stroke, error) ||
      !svg_length(property(style, "opacity"), 1, &opacity, error) ||
      !svg_length(property(style, "fill-opacity"), 1, &look->fill.opacity, error) ||
      !svg_length(property(style, "stroke-opacity"), 1, &look->stroke.opacity, error) ||
      !svg_length(property(style, "stroke-miterlimit"), 1, &look->pen.miter_limit, error) ||
      !svg_length(property(style, "stroke-dashoffset"), diagonal, &look->pen.dash_offset, error) ||
      !svg_length(property(style, "stroke-width"), diagonal, &look->pen.width.constant, error))
    return false;
  if (!current.is_current) look->current = current.color;
  look->opacity *= clamp(opacity, 0, 1);
  read_choice(property(style, "stroke-linecap"), CAP_NAMES, &look->pen.cap);
  read_choice(property(style, "stroke-linejoin"), JOIN_NAMES, &look->pen.join);
  read_dashes(property(style, "stroke-dasharray"), diagonal, &look->pen);
  const char *clip_rule = property(style, "clip-rule"), *order = property(style, "paint-order");
  if (clip_rule) look->clips_even_odd = !g_ascii_strcasecmp(clip_rule, "evenodd");
  if (order)
    look->strokes_first =
        strstr(order, "stroke") &&
        (!strstr(order, "fill") || strstr(order, "stroke") < strstr(order, "fill"));
  const char *rule = property(style, "fill-rule"), *visibility = property(style, "visibility");
  if (rule) look->even_odd = !g_ascii_strcasecmp(rule, "evenodd");
  if (visibility) look->hidden = g_ascii_strcasecmp(visibility, "visible");
  return true;
}

Rgba svg_color(const SvgLook *look, const SvgPaint *paint) {
  Color color = paint->is_current ? look->current : paint->color;
  color.a *= clamp(paint->opacity, 0, 1) * look->opacity;
  return look->hidden || !color_byte(color.a) ? 0 : color_pack(color);
}

// An icon is small and will be enlarged, so whatever flattens it works on a poster-sized copy.
static Shapes *enlarged(const Shapes *path, double *factor) {
  *factor = exp2(round(log2(clamp(1000 / box_size(shapes_bounds(path)), 1e-6, 1e6))));
  Shapes *large = shapes_copy(path);
  shapes_move_item(large, 0, &(Matrix){*factor, 0, 0, *factor, 0, 0});
  return large;
}

static Shapes *reduced(Shapes *result, Shapes *large, double factor) {
  shapes_move_item(result, 0, &(Matrix){1 / factor, 0, 0, 1 / factor, 0, 0});
  object_drop(large);
  return result;
}

Shapes *svg_filled(const Shapes *path, bool even_odd) {
  Shapes *closed = shapes_new();
  FOR_CONTOURS (contour, path, 0) {
    if (contour->count < 3) continue;
    shapes_add_contour(closed, path, contour);
    shapes_close(closed);
  }
  shapes_end_item(closed);
  if (!even_odd) return closed;
  double factor = 1;
  Shapes *large = enlarged(closed, &factor);
  object_drop(closed);
  return reduced(shapes_from_even_odd(large), large, factor);
}

Shapes *svg_stroked(const Shapes *path, Stroke pen, bool is_clipped) {
  double factor = 1, period = 0;
  Shapes *large = enlarged(path, &factor);
  pen.width.constant *= factor;
  for (int i = 0; i < pen.dash_count; i++) period += pen.dashes[i] *= factor;
  if (item_length(large, 0) > 1e5 * period) pen.dash_count = 0; // Too fine to tell from a line.
  pen.dash_offset = pen.dash_count
                        ? fmod(fmod(pen.dash_offset * factor, 2 * period) + 2 * period, 2 * period)
                        : 0;
  if (!is_clipped || pen.width.constant < box_size(shapes_bounds(large)) / 8)
    return reduced(stroke_outlined(large, &pen), large, factor);
  Shapes *pieces = stroke_pieces(large, &pen), *merged = shapes_copy(shapes_merged(pieces));
  object_drop(pieces);
  return reduced(merged, large, factor);
}
