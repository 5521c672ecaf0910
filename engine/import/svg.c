// Walks the tree with the transform, look and clip that each element inherits.
#include "import/svg.h"

#include "geom/boolean.h"
#include "geom/curve.h"
#include "geom/measure.h"
#include "import/svg_geometry.h"
#include "import/svg_paint.h"

// How many elements `use` may add, and how much path data.
static const double MOST_COPIES = 1e6, MOST_COPIED_BYTES = 256 << 20;

typedef struct {
  SvgDocument document;
  const SvgSpec *spec;
  SvgDrawing *drawing;
  Error *error;
  double elements;
  bool has_clips;
} Reader;

typedef struct {
  Matrix matrix;
  Vec viewport;
  SvgLook look;
  const Shapes *clip; // Already transformed. May be NULL.
  Shapes *clipping;   // While a clipPath is read, what gathers its items.
  const Element *use; // What refers to this element, if anything.
} Context;

static bool is_any(const Element *element, const char *const *names) {
  while (*names && !svg_is(element, *names)) names++;
  return *names;
}

static bool locate(const Reader *reader, const Element *element) {
  return fail(reader->error, "%lu: in <%.40s>, %s", element->line, element->name,
              reader->error->text);
}

static void index_tree(Reader *reader, const Element *element) {
  const char *id = xml_attribute(element, "id");
  if (id && !g_hash_table_contains(reader->document.by_id, id))
    g_hash_table_insert(reader->document.by_id, (char *)id, (Element *)element);
  if (svg_is(element, "style") && element->text.count)
    style_sheet_add(&reader->document.sheet, element->text.at);
  reader->elements++;
  reader->has_clips |= svg_is(element, "clipPath");
  for (size_t i = 0; i < element->children.count; i++) index_tree(reader, element->children.at[i]);
}

// Counts what the tree grows to once its references are followed, before any of it is built.
// `cost` has the elements as x and their bytes as y.
static bool weigh(const Reader *reader, const Element *element, int depth, bool in_clip,
                  Vec *cost) {
  cost->x++;
  for (char **pair = element->attributes; *pair; pair += 2) cost->y += (double)strlen(pair[1]);
  if (depth > XML_MAX_DEPTH || cost->x > reader->elements + MOST_COPIES ||
      cost->y > MOST_COPIED_BYTES)
    return fail(reader->error,
                "%lu: <use> refers to itself, or makes over a million copies; unlink the clones",
                element->line);
  const Element *used = svg_is(element, "use") ? svg_linked(&reader->document, element) : NULL;
  if (used && !weigh(reader, used, depth + 1, in_clip, cost)) return false;
  if (reader->has_clips && !in_clip) {
    GHashTable *style = style_of(&reader->document.sheet, element);
    const Element *clip = svg_find(&reader->document, g_hash_table_lookup(style, "clip-path"));
    g_hash_table_unref(style);
    if (clip && svg_is(clip, "clipPath") && !weigh(reader, clip, depth + 1, true, cost))
      return false;
  }
  for (size_t i = 0; i < element->children.count; i++)
    if (!weigh(reader, element->children.at[i], depth + 1, in_clip, cost)) return false;
  return true;
}

// Takes over `item`.
static bool add_item(Reader *reader, const Context *context, Shapes *item, Rgba color) {
  shapes_move_item(item, 0, &context->matrix);
  bool fits = true;
  for (size_t i = 0; i < item->points.count; i++)
    fits &= vec_length(item->points.at[i]) <= COORDINATE_LIMIT;
  Shapes *kept = fits && context->clip ? shapes_combined(item, context->clip, BOOLEAN_INTERSECT)
                                       : object_keep(item);
  if (fits && kept->contours.count) {
    Shapes *all = context->clipping ? context->clipping : reader->drawing->shapes;
    shapes_add_contours(all, kept, 0);
    shapes_end_item(all);
    if (!context->clipping) array_push(&reader->drawing->colors, color);
  }
  object_drop(kept);
  object_drop(item);
  return fits ||
         fail(reader->error, "it reaches beyond %g units; check its transforms", COORDINATE_LIMIT);
}

static bool draw_shape(Reader *reader, const Element *element, const Context *context) {
  const SvgLook *look = &context->look;
  Rgba fill = context->clipping ? 1 : svg_color(look, &look->fill);
  Rgba stroke = context->clipping ? 0 : svg_color(look, &look->stroke);
  Shapes *path = shapes_new();
  bool ok = svg_add_shape(element, context->viewport, path, reader->error);
  shapes_end_item(path);
  for (int coat = 0; coat < 2 && ok; coat++) {
    if (coat == look->strokes_first && fill)
      ok = add_item(reader, context,
                    svg_filled(path, context->clipping ? look->clips_even_odd : look->even_odd),
                    fill);
    if (coat != look->strokes_first && stroke && look->pen.width.constant > 0)
      ok = add_item(reader, context,
                    reader->spec->keeps_lines ? shapes_copy(path)
                                              : svg_stroked(path, look->pen, context->clip),
                    stroke);
  }
  object_drop(path);
  return ok || locate(reader, element);
}

// A nested <svg>, or a <symbol>, which takes its size from what uses it.
// `port` gets its rectangle.
static bool enter_viewport(const Element *element, Context *context, Shapes *port, Error *error) {
  Vec at = {0, 0}, size = context->viewport;
  if (!svg_read_pair(element, "x", "y", context->viewport, &at, error) ||
      !svg_read_pair(element, "width", "height", context->viewport, &size, error) ||
      (context->use &&
       !svg_read_pair(context->use, "width", "height", context->viewport, &size, error)))
    return false;
  shapes_add_rect(port, box_between(at, vec_add(at, size)));
  shapes_end_item(port);
  shapes_move_item(port, 0, &context->matrix);
  Box view = {0, 0, size.x, size.y};
  Matrix placed = svg_view_box(element, &view)
                      ? svg_fit_view(element, view, box_between(at, vec_add(at, size)))
                      : (Matrix){1, 0, 0, 1, at.x, at.y};
  context->matrix = matrix_then(placed, context->matrix);
  context->viewport = (Vec){box_width(view), box_height(view)};
  return true;
}

static bool draw(Reader *reader, const Element *element, Context context);

static bool draw_contents(Reader *reader, const Element *element, Context context) {
  static const char *const GROUPS[] = {"svg", "symbol", "g", "a", "switch", "clipPath", NULL};

  context.use = NULL;
  if (svg_is(element, "use")) {
    Vec at = {0, 0};
    if (!svg_read_pair(element, "x", "y", context.viewport, &at, reader->error))
      return locate(reader, element);
    const Element *used = svg_linked(&reader->document, element);
    if (!used) svg_skip(&reader->document, "links to what is not in the file");
    context.matrix = matrix_then((Matrix){1, 0, 0, 1, at.x, at.y}, context.matrix);
    context.use = element;
    return !used || draw(reader, used, context);
  }
  if (!is_any(element, GROUPS)) return draw_shape(reader, element, &context);
  size_t before = shapes_count(reader->drawing->shapes);
  for (size_t i = 0; i < element->children.count; i++) {
    if (svg_is(element, "switch") && shapes_count(reader->drawing->shapes) > before) break;
    if (!draw(reader, element->children.at[i], context)) return false;
  }
  return true;
}

static bool draw_framed(Reader *reader, const Element *element, Context context) {
  if (!element->parent->parent || !(svg_is(element, "svg") || svg_is(element, "symbol")))
    return draw_contents(reader, element, context);
  Shapes *port = shapes_new();
  bool ok = enter_viewport(element, &context, port, reader->error) || locate(reader, element);
  bool cuts = ok && g_strcmp0(xml_attribute(element, "overflow"), "visible") &&
              box_size(box_with(shapes_bounds(port), (Vec){0, 0})) < COORDINATE_LIMIT;
  Shapes *both =
      cuts && context.clip ? shapes_combined(port, context.clip, BOOLEAN_INTERSECT) : NULL;
  if (cuts) context.clip = both ? both : port;
  ok = ok && draw_contents(reader, element, context);
  object_drop(both);
  object_drop(port);
  return ok;
}

static bool draw_clipped(Reader *reader, const Element *element, Context context,
                         const Element *clip_path) {
  const char *units = xml_attribute(clip_path, "clipPathUnits");
  if (context.clipping || (units && !strcmp(units, "objectBoundingBox"))) {
    svg_skip(&reader->document, "some clips");
    return draw_framed(reader, element, context);
  }
  Context inside = context;
  Shapes *clip = inside.clipping = shapes_new();
  inside.look = svg_first_look();
  inside.use = element;
  bool ok = draw(reader, clip_path, inside);
  context.clip = clip;
  ok = ok && draw_framed(reader, element, context);
  object_drop(clip);
  return ok;
}

static void note_skipped(SvgDocument *document, GHashTable *style) {
  static const char *const EFFECTS[][2] = {{"filter", "filters"},     {"mask", "masks"},
                                           {"marker", "markers"},     {"marker-start", "markers"},
                                           {"marker-mid", "markers"}, {"marker-end", "markers"}};
  for (size_t i = 0; i < COUNT_OF(EFFECTS); i++) {
    const char *value = g_hash_table_lookup(style, EFFECTS[i][0]);
    if (value && strcmp(value, "none")) svg_skip(document, EFFECTS[i][1]);
  }
}

static bool draw_styled(Reader *reader, const Element *element, GHashTable *style,
                        Context context) {
  static const char *const DRAWN[] = {"svg",      "g",       "a",      "switch",  "use",
                                      "path",     "rect",    "circle", "ellipse", "line",
                                      "polyline", "polygon", NULL};
  SvgDocument *document = &reader->document;
  if (!g_strcmp0(g_hash_table_lookup(style, "display"), "none")) return true;
  if (svg_is(element, "text") || svg_is(element, "flowRoot"))
    svg_skip(document, "text (convert it to paths)");
  if (svg_is(element, "image")) svg_skip(document, "images");
  if (svg_is(element, "foreignObject")) svg_skip(document, "foreign objects");
  bool is_referred = context.use && (svg_is(element, "symbol") ||
                                     (context.clipping && svg_is(element, "clipPath")));
  if (!is_any(element, DRAWN) && !is_referred) return true;
  note_skipped(document, style);

  Matrix own;
  if (!svg_transform(g_hash_table_lookup(style, "transform"), &own, reader->error) ||
      !svg_update_look(document, style, vec_length(context.viewport) / M_SQRT2, &context.look,
                       reader->error))
    return locate(reader, element);
  context.matrix = matrix_then(own, context.matrix);

  const Element *clip_path = svg_find(document, g_hash_table_lookup(style, "clip-path"));
  return clip_path && svg_is(clip_path, "clipPath")
             ? draw_clipped(reader, element, context, clip_path)
             : draw_framed(reader, element, context);
}

static bool draw(Reader *reader, const Element *element, Context context) {
  GHashTable *style = style_of(&reader->document.sheet, element);
  bool ok = draw_styled(reader, element, style, context);
  g_hash_table_unref(style);
  return ok;
}

// A file that gives no size for its page has its outlines fitted to the frame in its place.
static bool draw_root(Reader *reader, const Element *root) {
  const Box *frame = reader->spec->frame;
  Vec size = {0, 0};
  svg_read_pair(root, "width", "height", size, &size, reader->error);
  Box page = {0, 0, size.x, size.y};
  bool has_page = svg_view_box(root, &page) || (size.x > 0 && size.y > 0);
  Context context = {
      .matrix = frame && has_page ? svg_fit_view(root, page, *frame) : MATRIX_IDENTITY,
      .viewport = has_page ? (Vec){box_width(page), box_height(page)} : (Vec){100, 100},
      .look = svg_first_look()};
  if (!weigh(reader, root, 1, false, &(Vec){0, 0}) || !draw(reader, root, context)) return false;
  Shapes *shapes = reader->drawing->shapes;
  if (frame && !has_page && box_size(page = shapes_bounds(shapes)) > 0) {
    Matrix fitted = svg_fit_view(root->parent, page, *frame);
    for (size_t item = 0; item < shapes_count(shapes); item++)
      shapes_move_item(shapes, item, &fitted);
  }
  return true;
}

bool svg_read(const SvgSpec *spec, SvgDrawing *drawing, Error *error) {
  *drawing = (SvgDrawing){.shapes = shapes_new()};
  Element *tree = xml_parse(spec->text, spec->size, error);
  if (!tree) return false;
  const Element *root = tree->children.at[0];
  Reader reader = {
      {.by_id = g_hash_table_new(g_str_hash, g_str_equal), .skipped = &drawing->skipped},
      spec,
      drawing,
      error,
      0,
      false};
  index_tree(&reader, root);
  if (reader.document.sheet.has_others) svg_skip(&reader.document, "CSS rules with rich selectors");
  bool ok = svg_is(root, "svg")
                ? draw_root(&reader, root)
                : fail(error, "%lu: it begins with <%.40s>, so it is not an SVG drawing",
                       root->line, root->name);
  style_sheet_free(&reader.document.sheet);
  g_hash_table_unref(reader.document.by_id);
  xml_free(tree);
  return ok;
}
