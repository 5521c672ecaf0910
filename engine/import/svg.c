// Walks the tree with the transform, look and clip that each element inherits.
#include "import/svg.h"

#include "geom/boolean.h"
#include "geom/curve.h"
#include "geom/measure.h"
#include "import/svg_geometry.h"
#include "import/svg_unread.h"

// How many elements `use` may add, and how much path data.
static const double MOST_COPIES = 1e6, MOST_COPIED_BYTES = 256 << 20;

typedef struct {
  SvgDocument document;
  const SvgSpec *spec;
  SvgDrawing *drawing;
  Error *error;
  double elements;
  bool has_clips;
  Matrix from_screen; // From the pixels of the file's own size.
} Reader;

typedef struct {
  Matrix matrix;
  Vec viewport;
  SvgLook look;
  const Shapes *clip; // Already transformed. May be NULL.
  Shapes *clipping;   // While a clipPath is read, what gathers its items.
  bool is_masking;    // A mask is being read.
  const Element *use; // What refers to this element, if anything.
} Context;

static const char *const DRAWN[] = {"svg",      "g",       "a",      "switch",  "use",
                                    "path",     "rect",    "circle", "ellipse", "line",
                                    "polyline", "polygon", NULL};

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
  reader->has_clips |= svg_is(element, "clipPath") || svg_is(element, "mask");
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
    const Element *mask = svg_find(&reader->document, g_hash_table_lookup(style, "mask"));
    g_hash_table_unref(style);
    if (clip && svg_is(clip, "clipPath") && !weigh(reader, clip, depth + 1, true, cost))
      return false;
    if (mask && svg_is(mask, "mask") && !weigh(reader, mask, depth + 1, false, cost)) return false;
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

// A stroke that does not scale is made on the screen.
static bool add_stroke(Reader *reader, Context context, const Shapes *path, Rgba color) {
  Shapes *line = shapes_copy(path);
  if (!context.look.scales_stroke && matrix_determinant(&reader->from_screen) != 0) {
    Matrix to_screen = matrix_then(context.matrix, matrix_inverse(&reader->from_screen));
    Box box = matrix_apply_box(&to_screen, shapes_bounds(line));
    if (box_size(box_with(box, (Vec){0, 0})) < COORDINATE_LIMIT &&
        isfinite(matrix_stretch(&to_screen))) {
      shapes_move_item(line, 0, &to_screen);
      context.matrix = reader->from_screen;
    }
  }
  bool keeps_line = reader->spec->keeps_lines && !context.is_masking;
  Shapes *item = keeps_line ? object_keep(line) : svg_stroked(line, context.look.pen, context.clip);
  object_drop(line);
  return add_item(reader, &context, item, color);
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
      ok = add_stroke(reader, *context, path, stroke);
  }
  object_drop(path);
  return ok || locate(reader, element);
}

// A nested <svg>, a <mask>, or a <symbol>, which takes its size from what uses it.
// `port` gets its rectangle.
static bool enter_viewport(const Element *element, Context *context, Shapes *port, Error *error) {
  Vec at = {0, 0}, size = context->viewport;
  if (!svg_read_pair(element, "x", "y", context->viewport, &at, error) ||
      !svg_read_pair(element, "width", "height", context->viewport, &size, error) ||
      (context->use && !svg_is(element, "mask") &&
       !svg_read_pair(context->use, "width", "height", context->viewport, &size, error)))
    return false;
  shapes_add_rect(port, box_between(at, vec_add(at, size)));
  shapes_end_item(port);
  shapes_move_item(port, 0, &context->matrix);
  if (svg_is(element, "mask")) return true;
  Box view = {0, 0, size.x, size.y};
  Matrix placed = svg_view_box(element, &view)
                      ? svg_fit_view(element, view, box_between(at, vec_add(at, size)))
                      : (Matrix){1, 0, 0, 1, at.x, at.y};
  context->matrix = matrix_then(placed, context->matrix);
  context->viewport = (Vec){box_width(view), box_height(view)};
  return true;
}

static bool draw(Reader *reader, const Element *element, Context context);

// As for a viewer in English, with no extensions.
static bool is_wanted(const Element *element) {
  const char *languages = xml_attribute(element, "systemLanguage");
  return !xml_attribute(element, "requiredExtensions") &&
         (!languages || g_regex_match_simple("(^|,) *en(-[^,]*)? *(,|$)", languages, 0, 0));
}

static bool draw_contents(Reader *reader, const Element *element, Context context) {
  static const char *const GROUPS[] = {"svg",    "symbol",   "g",    "a",
                                       "switch", "clipPath", "mask", NULL};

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
  for (size_t i = 0; i < element->children.count; i++) {
    const Element *child = element->children.at[i];
    if (!is_wanted(child)) continue;
    if (!draw(reader, child, context)) return false;
    if (svg_is(element, "switch") &&
        (is_any(child, DRAWN) || svg_is(child, "text") || svg_is(child, "image")))
      break;
  }
  return true;
}

static bool draw_framed(Reader *reader, const Element *element, Context context) {
  bool has_region = svg_is(element, "mask") && xml_attribute(element, "width") &&
                    xml_attribute(element, "height") &&
                    !g_strcmp0(xml_attribute(element, "maskUnits"), "userSpaceOnUse");
  if (!element->parent->parent ||
      !(svg_is(element, "svg") || svg_is(element, "symbol") || has_region))
    return draw_contents(reader, element, context);
  const char *overflow = xml_attribute(element, "overflow");
  Shapes *port = shapes_new();
  bool ok = enter_viewport(element, &context, port, reader->error) || locate(reader, element);
  bool cuts = ok && g_strcmp0(overflow, "visible") && g_strcmp0(overflow, "auto") &&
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
  inside.look =
      svg_look_at(&reader->document, clip_path->parent, vec_length(context.viewport) / M_SQRT2);
  inside.use = element;
  bool ok = draw(reader, clip_path, inside);
  context.clip = clip;
  ok = ok && draw_framed(reader, element, context);
  object_drop(clip);
  return ok;
}

// White shows what lies under it and black hides it. Anything between counts as the nearer.
static Shapes *shown_by(SvgDocument *document, const SvgDrawing *mask, bool by_alpha) {
  Shapes *shown = shapes_new();
  shapes_end_item(shown);
  for (uint32_t i = 0; i < shapes_count(mask->shapes); i++) {
    Color color = color_unpack((Rgba)mask->colors.at[i]);
    double level = by_alpha ? 1 : 0.2125 * color.r + 0.7154 * color.g + 0.0721 * color.b;
    if (color.a < 1 || fabs(level - 0.5) < 0.49)
      svg_skip(document, "soft masks (each is a hard clip)");
    if (color.a < 0.5) continue;
    Shapes *item = shapes_select(mask->shapes, &i, 1),
           *next = shapes_combined(shown, item, level >= 0.5 ? BOOLEAN_UNION : BOOLEAN_SUBTRACT);
    object_drop(item);
    object_drop(shown);
    shown = next;
  }
  return shown;
}

static bool draw_unmasked(Reader *reader, const Element *element, GHashTable *style,
                          Context context) {
  const Element *clip_path = svg_find(&reader->document, g_hash_table_lookup(style, "clip-path"));
  if (clip_path && svg_is(clip_path, "clipPath"))
    return draw_clipped(reader, element, context, clip_path);
  const char *shape = g_hash_table_lookup(style, "clip-path");
  if (shape && strchr(shape, '(') && !g_str_has_prefix(shape, "url("))
    svg_skip(&reader->document, "some clips");
  return draw_framed(reader, element, context);
}

static bool draw_masked(Reader *reader, const Element *element, GHashTable *style, Context context,
                        const Element *mask) {
  SvgDrawing *drawing = reader->drawing, contents = {.shapes = shapes_new()};
  Context inside = context;
  inside.look =
      svg_look_at(&reader->document, mask->parent, vec_length(context.viewport) / M_SQRT2);
  inside.use = element;
  inside.is_masking = true;
  reader->drawing = &contents;
  bool ok = draw(reader, mask, inside);
  reader->drawing = drawing;
  GHashTable *own = style_of(&reader->document.sheet, mask);
  Shapes *shown = shown_by(&reader->document, &contents,
                           !g_strcmp0(g_hash_table_lookup(own, "mask-type"), "alpha"));
  g_hash_table_unref(own);
  context.clip = shown;
  ok = ok && draw_unmasked(reader, element, style, context);
  object_drop(shown);
  object_drop(contents.shapes);
  array_free(&contents.colors);
  return ok;
}

// A group's opacity goes to each of its items, which shows only where they overlap.
static void note_overlaps(Reader *reader, size_t first) {
  const Shapes *shapes = reader->drawing->shapes;
  Box earlier = BOX_EMPTY;
  for (size_t i = first; i < shapes_count(shapes);
       earlier = box_union(earlier, item_bounds(shapes, i++))) {
    Box both = box_intersection(earlier, item_bounds(shapes, i));
    if (box_width(both) > 0 && box_height(both) > 0)
      svg_skip(&reader->document, "a group's opacity as a whole (each item has it)");
  }
}

static bool draw_styled(Reader *reader, const Element *element, GHashTable *style,
                        Context context) {
  SvgDocument *document = &reader->document;
  if (!g_strcmp0(g_hash_table_lookup(style, "display"), "none")) return true;
  bool is_referred = context.use && (svg_is(element, "symbol") ||
                                     (context.clipping && svg_is(element, "clipPath")) ||
                                     (context.is_masking && svg_is(element, "mask")));
  if (!is_any(element, DRAWN) && !is_referred) {
    svg_note_element(document, element);
    return true;
  }
  svg_note_properties(document, element, style);

  Matrix own;
  double opacity = context.look.opacity;
  if (!svg_transform(g_hash_table_lookup(style, "transform"), &own, reader->error) ||
      !svg_update_look(document, style, vec_length(context.viewport) / M_SQRT2, &context.look,
                       reader->error))
    return locate(reader, element);
  context.matrix = matrix_then(own, context.matrix);

  Element styled = svg_with_style(element, style);
  const Element *mask = svg_find(document, g_hash_table_lookup(style, "mask"));
  if (mask && !svg_is(mask, "mask")) mask = NULL;
  bool masks = mask && !context.clipping &&
               g_strcmp0(xml_attribute(mask, "maskContentUnits"), "objectBoundingBox");
  if (mask && !masks) svg_skip(document, "some masks");
  size_t before = shapes_count(reader->drawing->shapes);
  bool ok = masks ? draw_masked(reader, &styled, style, context, mask)
                  : draw_unmasked(reader, &styled, style, context);
  if (context.look.opacity < opacity) note_overlaps(reader, before);
  g_strfreev(styled.attributes);
  return ok;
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
  Matrix to_screen = size.x > 0 && size.y > 0
                         ? svg_fit_view(root, page, (Box){0, 0, size.x, size.y})
                         : MATRIX_IDENTITY;
  reader->from_screen = matrix_then(matrix_inverse(&to_screen), context.matrix);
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
      false,
      MATRIX_IDENTITY};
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
