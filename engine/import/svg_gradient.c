#include "import/svg_gradient.h"

#include "import/svg_geometry.h"
#include "import/svg_paint.h"
#include "paint/field_paint.h"
#include "paint/gradient.h"

// How many gradients may inherit from each other in a row, which also ends a circle of them.
enum { MOST_HOPS = 16 };

// A PDF lists each repetition of a gradient, so one that is too fine to see becomes its mean.
static const double MOST_REPEATS = 1e4;

bool svg_is_gradient(const Element *element) {
  return svg_is(element, "linearGradient") || svg_is(element, "radialGradient");
}

// A property of a stop, from the stop itself, or from above where it says "inherit".
static char *stop_property(const SvgDocument *document, const Element *stop, const char *name) {
  char *value = NULL;
  for (bool inherits = true; inherits && stop->name; stop = stop->parent) {
    GHashTable *style = style_of(&document->sheet, stop, NULL);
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
  if (!text || !svg_color(text, &color, &(Error){0})) color = (Color){0, 0, 0, 1};
  svg_length(share, 1, &opacity);
  color.a *= clamp(opacity, 0, 1);
  g_free(share);
  g_free(text);
  return color;
}

Color svg_stand_in(const SvgDocument *document, const Element *server) {
  for (int hops = 0; server && !server->children.count && hops < MOST_HOPS; hops++)
    server = svg_linked(document, server);
  Oklab mean = color_to_oklab((Color){0.5, 0.5, 0.5, server != NULL});
  for (size_t i = 0, stops = 0; server && i < server->children.count; i++)
    if (svg_is(server->children.at[i], "stop"))
      mean = oklab_mix(mean, color_to_oklab(color_of_stop(document, server->children.at[i])),
                       1.0 / (double)++stops);
  return color_from_oklab(mean);
}

// The element's own stops, or NULL if it has none.
static Ramp *read_stops(const SvgDocument *document, const Element *element) {
  ARRAY(Stop) stops = {0};
  for (size_t i = 0; i < element->children.count; i++) {
    const Element *stop = element->children.at[i];
    if (!svg_is(stop, "stop")) continue;
    GHashTable *style = style_of(&document->sheet, stop, document->notes);
    double offset = 0;
    svg_length(g_hash_table_lookup(style, "offset"), 1, &offset);
    g_hash_table_unref(style);
    offset = clamp(offset, stops.count ? array_last(&stops).position : 0, 1);
    array_push(&stops, (Stop){.position = offset, .color = color_of_stop(document, stop)});
  }
  // A ramp ends at 0, so a step there moves in a little to leave room for the colour before it.
  if (stops.count > 1 && stops.at[1].position == 0)
    for (size_t i = 0; i < stops.count; i++)
      stops.at[i].position = greater(stops.at[i].position, 1e-4);
  Ramp *ramp = stops.count ? ramp_new_in(RAMP_SVG, stops.at, stops.count) : NULL;
  array_free(&stops);
  return ramp;
}

// A gradient's element with all that it inherits through `href`.
typedef struct {
  GHashTable *attributes;
  Ramp *ramp; // NULL without stops.
} Definition;

static void free_definition(void *owned) {
  Definition *definition = owned;
  g_hash_table_unref(definition->attributes);
  object_drop(definition->ramp);
  memory_free(definition);
}

static void inherit(void *name, void *value, void *attributes) {
  if (!g_hash_table_contains(attributes, name))
    g_hash_table_insert(attributes, g_strdup(name), g_strdup(value));
}

static const Definition *definition_of(SvgDocument *document, const Element *server) {
  if (!document->gradients)
    document->gradients = g_hash_table_new_full(NULL, NULL, NULL, free_definition);
  Definition *definition = g_hash_table_lookup(document->gradients, server);
  if (definition) return definition;
  definition = NEW(Definition, 1);
  definition->attributes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
  g_hash_table_insert(document->gradients, (Element *)server, definition);
  for (int hops = 0; server && svg_is_gradient(server) && hops <= MOST_HOPS; hops++) {
    GHashTable *own = style_of(&document->sheet, server, document->notes);
    g_hash_table_foreach(own, inherit, definition->attributes);
    g_hash_table_unref(own);
    if (!definition->ramp) definition->ramp = read_stops(document, server);
    server = svg_linked(document, server);
  }
  return definition;
}

static bool says(const Definition *definition, const char *name, const char *keyword) {
  const char *value = g_hash_table_lookup(definition->attributes, name);
  return value && !g_ascii_strcasecmp(value, keyword);
}

static double length_of(const Definition *definition, const char *name, double whole,
                        double otherwise) {
  svg_length(g_hash_table_lookup(definition->attributes, name), whole, &otherwise);
  return otherwise;
}

// Both give a gradient of length 1 at the origin, whose matrix leads to the definition's units. So
// its numbers suit every format, whatever those units are.
static Gradient linear_of(const Definition *definition, Vec whole) {
  Vec from = {length_of(definition, "x1", whole.x, 0), length_of(definition, "y1", whole.y, 0)},
      to = {length_of(definition, "x2", whole.x, whole.x), length_of(definition, "y2", whole.y, 0)},
      way = vec_sub(to, from);
  return (Gradient){.to = {1, 0}, .matrix = {way.x, way.y, -way.y, way.x, from.x, from.y}};
}

static Gradient radial_of(const Definition *definition, Vec whole) {
  double diagonal = svg_diagonal(whole),
         radius = length_of(definition, "r", diagonal, diagonal / 2);
  Vec center = {length_of(definition, "cx", whole.x, whole.x / 2),
                length_of(definition, "cy", whole.y, whole.y / 2)},
      focus = {length_of(definition, "fx", whole.x, center.x),
               length_of(definition, "fy", whole.y, center.y)};
  Gradient gradient = {.radius = 1,
                       .focus = vec_scale(vec_sub(focus, center), 1 / radius),
                       .focal_radius = length_of(definition, "fr", diagonal, 0) / radius,
                       .matrix = {radius, 0, 0, radius, center.x, center.y}};
  // With its focus on the rim, rounding would decide between two very different pictures.
  double reach = vec_length(gradient.focus) / fabs(1 - gradient.focal_radius);
  if (fabs(reach - 1) < 0.002) gradient.focus = vec_scale(gradient.focus, 0.998 / reach);
  return gradient;
}

// The least distance in which it runs from its first stop to its last, in its own units.
static double least_period(const Gradient *gradient) {
  return gradient->radius > 0 ? fabs(fabs(1 - gradient->focal_radius) - vec_length(gradient->focus))
                              : 1;
}

// It neither flattens the plane nor takes it further than the formats' numbers reach.
static bool is_sound(const Matrix *matrix) {
  double stretch = matrix_stretch(matrix);
  return stretch > 1e-9 && stretch < COORDINATE_LIMIT &&
         fabs(matrix_determinant(matrix)) > 1e-9 * stretch * stretch &&
         vec_length((Vec){matrix->dx, matrix->dy}) < COORDINATE_LIMIT;
}

Paint *svg_gradient(SvgDocument *document, const Element *server, const SvgPainted *painted,
                    Box shown) {
  const Definition *definition = definition_of(document, server);
  bool is_relative = !says(definition, "gradientunits", "userSpaceOnUse");
  Box box = is_relative ? painted->bounds : (Box){0, 0, 1, 1};
  Matrix to_drawing;
  svg_transform(g_hash_table_lookup(definition->attributes, "gradienttransform"), &to_drawing);
  to_drawing =
      matrix_then(to_drawing, (Matrix){box_width(box), 0, 0, box_height(box), box.left, box.top});
  to_drawing = matrix_then(to_drawing, painted->matrix);
  Ramp *ramp = definition->ramp;
  if (!ramp || !(fabs(matrix_determinant(&to_drawing)) > 0)) return paint_solid(0);

  Vec whole = is_relative ? (Vec){1, 1} : painted->viewport;
  Gradient gradient = svg_is(server, "radialGradient") ? radial_of(definition, whole)
                                                       : linear_of(definition, whole);
  gradient.ramp = ramp;
  gradient.matrix = matrix_then(gradient.matrix, to_drawing);
  gradient.spread = says(definition, "spreadmethod", "reflect")  ? SPREAD_REFLECT
                    : says(definition, "spreadmethod", "repeat") ? SPREAD_REPEAT
                                                                 : SPREAD_PAD;
  double period = least_period(&gradient);
  if (ramp->count == 1 || !is_sound(&gradient.matrix) || !(period > 1e-9 && period < 1e9))
    return paint_solid(color_pack(ramp->stops[ramp->count - 1].color));
  Matrix back = matrix_inverse(&gradient.matrix);
  Box reached = box_with(matrix_apply_box(&back, shown), (Vec){0, 0});
  if (gradient.spread != SPREAD_PAD &&
      (gradient.radius > 0 ? box_size(reached) : box_width(reached)) > MOST_REPEATS * period)
    return paint_solid(color_pack(svg_stand_in(document, server)));
  // Viewers fail on a gradient that is a speck beside its shape, and one a little larger looks
  // alike.
  if (gradient.spread == SPREAD_PAD)
    gradient.matrix = matrix_then((Matrix){greater(1, box_width(reached) / MOST_REPEATS), 0, 0,
                                           greater(1, box_height(reached) / MOST_REPEATS), 0, 0},
                                  gradient.matrix);
  return paint_gradient(gradient);
}
