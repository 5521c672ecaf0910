#include "import/svg_paint.h"

#include "geom/measure.h"
#include "geom/overlay.h"
#include "geom/path_data.h"
#include "import/svg_geometry.h"
#include "import/svg_gradient.h"
#include "paint/css.h"

SvgLook svg_first_look(void) {
  Color black = {0, 0, 0, 1};
  return (SvgLook){.fill = {.color = black},
                   .fill_opacity = 1,
                   .stroke_opacity = 1,
                   .current = black,
                   .font_size = 16,
                   .pen = {.width.constant = 1, .cap = CAP_BUTT, .join = JOIN_MITER}};
}

// NULL when it is inherited.
static const char *property(GHashTable *style, const char *name) {
  const char *value = g_hash_table_lookup(style, name);
  return value && g_ascii_strcasecmp(value, "inherit") && g_ascii_strcasecmp(value, "unset") ? value
                                                                                             : NULL;
}

bool svg_color(const char *text, Color *color, Error *error) {
  const char *profiled = strstr(text, " icc-color(");
  char *plain = g_strndup(text, profiled ? (size_t)(profiled - text) : strlen(text));
  bool ok = css_parse_color(plain, color, error);
  g_free(plain);
  return ok;
}

bool svg_plain_paint(const char *text, SvgPaint *paint, Error *error) {
  *paint = (SvgPaint){.source = !g_ascii_strcasecmp(text, "currentColor")     ? SVG_CURRENT_COLOR
                                : !g_ascii_strcasecmp(text, "context-fill")   ? SVG_CONTEXT_FILL
                                : !g_ascii_strcasecmp(text, "context-stroke") ? SVG_CONTEXT_STROKE
                                                                              : SVG_OWN_PAINT};
  return paint->source != SVG_OWN_PAINT || !g_ascii_strcasecmp(text, "none") ||
         svg_color(text, &paint->color, error);
}

// A url() that leads nowhere gives way to the paint that follows it, or else to none.
static SvgPaint linked_paint(SvgDocument *document, const char *text) {
  const Element *server = svg_find(document, text);
  SvgPaint paint = {0};
  if (server) {
    paint.color = svg_stand_in(document, server);
    paint.gradient = svg_is_gradient(server) ? server : NULL;
    if (!paint.gradient) svg_skip(document->notes, "patterns (each is one flat colour)");
    return paint;
  }
  const char *rest = text + strcspn(text, ")");
  if (svg_plain_paint(rest + strspn(rest, ") "), &paint, &(Error){0})) return paint;
  svg_skip(document->notes, "links to what is not in the file");
  return (SvgPaint){0};
}

static void read_paint(SvgDocument *document, const char *text, SvgPaint *paint) {
  if (!text) return;
  if (g_str_has_prefix(text, "url(")) {
    *paint = linked_paint(document, text);
  } else if (g_str_has_prefix(text, "var(")) {
    svg_skip(document->notes, "CSS variables");
    *paint = (SvgPaint){.source = SVG_CURRENT_COLOR};
  } else {
    svg_plain_paint(text, paint, &(Error){0});
  }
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
    period += svg_length(*word, diagonal, length) ? *length : NAN;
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
  svg_length(property(style, "font-size"), look->font_size, &look->font_size);
  for (size_t i = 0; i < COUNT_OF(LENGTHS); i++) resolve_ems(style, LENGTHS[i], look->font_size);
}

SvgLook svg_look_at(SvgDocument *document, const Element *element, double diagonal) {
  if (!element->name) return svg_first_look();
  SvgLook look = svg_look_at(document, element->parent, diagonal);
  GHashTable *style = style_of(&document->sheet, element, document->notes);
  svg_update_look(document, style, diagonal, &look);
  g_hash_table_unref(style);
  return look;
}

void svg_update_look(SvgDocument *document, GHashTable *style, double diagonal, SvgLook *look) {
  update_font_size(style, look);
  look->scales_stroke = g_strcmp0(property(style, "vector-effect"), "non-scaling-stroke");
  SvgPaint current = {.source = SVG_CURRENT_COLOR};
  read_paint(document, property(style, "color"), &current);
  if (current.source == SVG_OWN_PAINT) look->current = current.color;
  read_paint(document, property(style, "fill"), &look->fill);
  read_paint(document, property(style, "stroke"), &look->stroke);
  look->opacity = 1;
  svg_length(property(style, "opacity"), 1, &look->opacity);
  svg_length(property(style, "fill-opacity"), 1, &look->fill_opacity);
  svg_length(property(style, "stroke-opacity"), 1, &look->stroke_opacity);
  svg_length(property(style, "stroke-miterlimit"), 1, &look->pen.miter_limit);
  svg_length(property(style, "stroke-dashoffset"), diagonal, &look->pen.dash_offset);
  svg_length(property(style, "stroke-width"), diagonal, &look->pen.width.constant);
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
}

SvgPaint svg_resolved(const SvgLook *look, SvgPaint paint) {
  switch (paint.source) {
  case SVG_CURRENT_COLOR: return (SvgPaint){.color = look->current};
  case SVG_CONTEXT_FILL: return look->context_fill;
  case SVG_CONTEXT_STROKE: return look->context_stroke;
  default: return paint;
  }
}

void svg_enter_use(SvgLook *look) {
  SvgPaint fill = svg_resolved(look, look->fill), stroke = svg_resolved(look, look->stroke);
  look->context_fill = fill;
  look->context_stroke = stroke;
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

// Rounding can leave a tiny edge where an arc meets a line or a path returns to its start. It has
// any direction, so a miter there would stick out. Joins the ends of such edges of an enlarged
// path.
static void join_near_points(Shapes *path) {
  const double near = 1e-7;
  FOR_CONTOURS (contour, path, 0) {
    Vec *points = path->points.at + contour->first;
    for (uint32_t i = 0; i + 1 < contour->count; i++) {
      if (shapes_curve_at(path, contour->first + i))
        i += 2;
      else if (vec_length(vec_sub(points[i + 1], points[i])) < near)
        points[i + 1] = points[i];
    }
    for (uint32_t i = contour->count; contour->closed && i-- > 1;) {
      if (vec_length(vec_sub(points[i], points[0])) >= near) break;
      points[i] = points[0];
    }
  }
}

Shapes *svg_stroked(const Shapes *path, Stroke pen, bool is_clipped) {
  double factor = 1, period = 0;
  Shapes *large = enlarged(path, &factor);
  if (pen.join == JOIN_MITER) join_near_points(large);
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
