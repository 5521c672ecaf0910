// Walks the tree with the transform, look and clip that each element inherits.
#include "import/svg.h"

#include "geom/boolean.h"
#include "geom/curve.h"
#include "geom/measure.h"
#include "import/svg_flat.h"
#include "import/svg_geometry.h"
#include "import/svg_gradient.h"
#include "import/svg_paint.h"
#include "import/svg_unread.h"

// How many elements `use` may add, and how much path data.
static const double MOST_COPIES = 1e6, MOST_COPIED_BYTES = 256 << 20;

typedef struct {
  SvgDocument document;
  const SvgSpec *spec;
  Error *error;
  double elements;
  bool has_clips;
  Matrix from_screen; // From the pixels of the file's own size.
} Reader;

typedef struct {
  Matrix matrix;
  Vec viewport;
  SvgLook look;
  SvgNode *group;     // That takes what is drawn.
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
    GHashTable *style = style_of(&reader->document.sheet, element, NULL);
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

static void free_node(SvgNode *node) {
  for (size_t i = 0; i < node->children.count; i++) {
    free_node(node->children.at[i]);
    memory_free(node->children.at[i]);
  }
  array_free(&node->children);
  object_drop(node->outline);
  object_drop(node->gradient);
  object_drop(node->clip);
}

// Takes over the node. A group with nothing in it is dropped.
static void add_node(SvgNode *group, SvgNode *node) {
  if (node->outline || node->children.count)
    array_push(&group->children, memory_copy(node, 1, sizeof *node));
  else
    free_node(node);
}

// A stroke that does not scale is made on the screen. `matrix` gets the way from where it was made.
static Shapes *stroke_of(const Reader *reader, const Context *context, const Shapes *path,
                         Matrix *matrix) {
  Shapes *line = shapes_copy(path);
  if (!context->look.scales_stroke && matrix_determinant(&reader->from_screen) != 0) {
    Matrix to_screen = matrix_then(context->matrix, matrix_inverse(&reader->from_screen));
    Box box = matrix_apply_box(&to_screen, shapes_bounds(line));
    if (box_size(box_with(box, (Vec){0, 0})) < COORDINATE_LIMIT &&
        isfinite(matrix_stretch(&to_screen))) {
      shapes_move_item(line, 0, &to_screen);
      *matrix = reader->from_screen;
    }
  }
  if (reader->spec->keeps_lines && !context->is_masking) return line;
  Shapes *area = svg_stroked(line, context->look.pen, context->clip);
  object_drop(line);
  return area;
}

// The area of a path's stroke or fill in the drawing, or NULL when there is none.
static Shapes *outline_of(Reader *reader, const Element *element, const Context *context,
                          const Shapes *path, bool is_stroke) {
  const SvgLook *look = &context->look;
  Matrix matrix = context->matrix;
  Shapes *outline =
      is_stroke ? stroke_of(reader, context, path, &matrix)
                : svg_filled(path, context->clipping ? look->clips_even_odd : look->even_odd);
  shapes_move_item(outline, 0, &matrix);
  bool fits = true;
  for (size_t i = 0; i < outline->points.count; i++)
    fits &= vec_length(outline->points.at[i]) <= COORDINATE_LIMIT;
  if (fits && outline->contours.count) return outline;
  if (!fits)
    svg_ignore(reader->document.notes, element, "the shape",
               "it reaches beyond 1e12 units; check its transforms");
  object_drop(outline);
  return NULL;
}

static void add_item(Reader *reader, const Element *element, const Context *context,
                     const Shapes *path, bool is_stroke) {
  const SvgLook *look = &context->look;
  SvgPaint asked = is_stroke ? look->stroke : look->fill, paint = svg_resolved(look, asked);
  SvgNode item = {.opacity = clamp(is_stroke ? look->stroke_opacity : look->fill_opacity, 0, 1),
                  .color = paint.color};
  if (item.opacity == 0 || (paint.color.a == 0 && !paint.gradient) ||
      (is_stroke && !(look->pen.width.constant > 0)))
    return;
  item.outline = outline_of(reader, element, context, path, is_stroke);
  if (item.outline && paint.gradient) {
    if (!asked.gradient)
      svg_skip(reader->document.notes, "a context's gradient as a whole (each item has it)");
    SvgPainted painted = {shapes_bounds(path), context->viewport, context->matrix};
    item.gradient =
        svg_gradient(&reader->document, paint.gradient, &painted, shapes_bounds(item.outline));
  }
  add_node(context->group, &item);
}

// What is hidden is not painted, and is no part of a clip either.
static void draw_shape(Reader *reader, const Element *element, const Context *context) {
  if (context->look.hidden) return;
  Shapes *path = shapes_new();
  Error error;
  if (!svg_add_shape(element, context->viewport, path, &error))
    svg_ignore(reader->document.notes, element, "the rest of the outline", error.text);
  shapes_end_item(path);
  if (context->clipping) {
    Shapes *area = outline_of(reader, element, context, path, false);
    if (area) svg_add_clipped(context->clipping, area, context->clip);
    object_drop(area);
  } else {
    add_item(reader, element, context, path, context->look.strokes_first);
    add_item(reader, element, context, path, !context->look.strokes_first);
  }
  object_drop(path);
}

// A nested <svg>, a <mask>, or a <symbol>, which takes its size from what uses it.
// Returns its rectangle.
static Shapes *enter_viewport(const Element *element, Context *context) {
  Vec at = {0, 0}, size = context->viewport;
  svg_read_pair(element, "x", "y", context->viewport, &at);
  svg_read_pair(element, "width", "height", context->viewport, &size);
  if (context->use && !svg_is(element, "mask"))
    svg_read_pair(context->use, "width", "height", context->viewport, &size);
  Shapes *port = shapes_new();
  shapes_add_rect(port, box_between(at, vec_add(at, size)));
  shapes_end_item(port);
  shapes_move_item(port, 0, &context->matrix);
  if (svg_is(element, "mask")) return port;
  Box view = {0, 0, size.x, size.y};
  Matrix placed = svg_view_box(element, &view)
                      ? svg_fit_view(element, view, box_between(at, vec_add(at, size)))
                      : (Matrix){1, 0, 0, 1, at.x, at.y};
  context->matrix = matrix_then(placed, context->matrix);
  context->viewport = (Vec){box_width(view), box_height(view)};
  return port;
}

// Makes the context draw into `group`, which takes over `clip`. Returns the group that it leaves.
static SvgNode *enter_group(Context *context, SvgNode *group, double opacity, Shapes *clip) {
  SvgNode *outer = context->group;
  *group = (SvgNode){.opacity = opacity, .clip = clip};
  context->group = group;
  if (clip) context->clip = clip;
  return outer;
}

static void draw(Reader *reader, const Element *element, Context context);

// As for a viewer in English, with no extensions.
static bool is_wanted(const Element *element) {
  const char *languages = xml_attribute(element, "systemLanguage");
  return !xml_attribute(element, "requiredExtensions") &&
         (!languages || g_regex_match_simple("(^|,) *en(-[^,]*)? *(,|$)", languages, 0, 0));
}

static void draw_used(Reader *reader, const Element *use, Context context) {
  Vec at = {0, 0};
  svg_read_pair(use, "x", "y", context.viewport, &at);
  context.matrix = matrix_then((Matrix){1, 0, 0, 1, at.x, at.y}, context.matrix);
  context.use = use;
  svg_enter_use(&context.look);
  const Element *used = svg_linked(&reader->document, use);
  if (used)
    draw(reader, used, context);
  else
    svg_skip(reader->document.notes, "links to what is not in the file");
}

static void draw_children(Reader *reader, const Element *element, Context context) {
  context.use = NULL;
  for (size_t i = 0; i < element->children.count; i++) {
    const Element *child = element->children.at[i];
    if (!is_wanted(child)) continue;
    draw(reader, child, context);
    if (svg_is(element, "switch") &&
        (is_any(child, DRAWN) || svg_is(child, "text") || svg_is(child, "image")))
      break;
  }
}

static void draw_contents(Reader *reader, const Element *element, const Context *context) {
  static const char *const GROUPS[] = {"svg",    "symbol",   "g",    "a",
                                       "switch", "clipPath", "mask", NULL};
  if (svg_is(element, "use"))
    draw_used(reader, element, *context);
  else if (is_any(element, GROUPS))
    draw_children(reader, element, *context);
  else
    draw_shape(reader, element, context);
}

static void draw_framed(Reader *reader, const Element *element, Context context) {
  bool has_region = svg_is(element, "mask") && xml_attribute(element, "width") &&
                    xml_attribute(element, "height") &&
                    !g_strcmp0(xml_attribute(element, "maskUnits"), "userSpaceOnUse");
  Shapes *clip = NULL;
  if (element->parent->parent &&
      (svg_is(element, "svg") || svg_is(element, "symbol") || has_region)) {
    const char *overflow = xml_attribute(element, "overflow");
    Shapes *port = enter_viewport(element, &context);
    if (g_strcmp0(overflow, "visible") && g_strcmp0(overflow, "auto") &&
        box_size(box_with(shapes_bounds(port), (Vec){0, 0})) < COORDINATE_LIMIT)
      clip =
          context.clip ? shapes_combined(port, context.clip, BOOLEAN_INTERSECT) : object_keep(port);
    object_drop(port);
  }
  SvgNode group, *outer = clip ? enter_group(&context, &group, 1, clip) : NULL;
  draw_contents(reader, element, &context);
  if (outer) add_node(outer, &group);
}

// For reading the <clipPath> or the <mask> that `element` refers to.
static Context context_for(Reader *reader, const Element *referred, const Element *element,
                           Context context) {
  context.look = svg_look_at(&reader->document, referred->parent, svg_diagonal(context.viewport));
  context.use = element;
  return context;
}

// The area of the element's clip-path, or NULL when it has none that can be read.
static Shapes *clip_of(Reader *reader, const Element *element, GHashTable *style,
                       const Context *context) {
  const char *value = g_hash_table_lookup(style, "clip-path");
  const Element *clip_path = svg_find(&reader->document, value);
  if (!clip_path || !svg_is(clip_path, "clipPath")) {
    if (value && strchr(value, '(') && !g_str_has_prefix(value, "url("))
      svg_skip(reader->document.notes, "some clips");
    return NULL;
  }
  if (context->clipping ||
      !g_strcmp0(xml_attribute(clip_path, "clipPathUnits"), "objectBoundingBox")) {
    svg_skip(reader->document.notes, "some clips");
    return NULL;
  }
  Context inside = context_for(reader, clip_path, element, *context);
  inside.clipping = shapes_new();
  draw(reader, clip_path, inside);
  return inside.clipping;
}

// White shows what lies under it and black hides it. Anything between counts as the nearer.
static Shapes *shown_by(SvgNotes *notes, const SvgFlat *mask, bool by_alpha) {
  Shapes *shown = shapes_new();
  shapes_end_item(shown);
  for (uint32_t i = 0; i < shapes_count(mask->shapes); i++) {
    Color color = color_unpack((Rgba)mask->colors.at[i]);
    double level = by_alpha ? 1 : 0.2125 * color.r + 0.7154 * color.g + 0.0721 * color.b;
    if (color.a < 1 || fabs(level - 0.5) < 0.49)
      svg_skip(notes, "soft masks (each is a hard clip)");
    if (color.a < 0.5) continue;
    Shapes *item = shapes_select(mask->shapes, &i, 1),
           *next = shapes_combined(shown, item, level >= 0.5 ? BOOLEAN_UNION : BOOLEAN_SUBTRACT);
    object_drop(item);
    object_drop(shown);
    shown = next;
  }
  return shown;
}

// The area that the element's mask shows, or NULL when it has none that can be read.
static Shapes *mask_of(Reader *reader, const Element *element, GHashTable *style,
                       const Context *context) {
  const Element *mask = svg_find(&reader->document, g_hash_table_lookup(style, "mask"));
  if (!mask || !svg_is(mask, "mask")) return NULL;
  if (context->clipping ||
      !g_strcmp0(xml_attribute(mask, "maskContentUnits"), "objectBoundingBox")) {
    svg_skip(reader->document.notes, "some masks");
    return NULL;
  }
  Context inside = context_for(reader, mask, element, *context);
  inside.is_masking = true;
  SvgNode contents;
  enter_group(&inside, &contents, 1, NULL);
  draw(reader, mask, inside);
  SvgNotes lost = {0}; // Whatever flattening loses makes a soft mask, and is noted as that.
  SvgFlat flat = svg_flatten(&contents, context->clip, &lost);
  GHashTable *own = style_of(&reader->document.sheet, mask, NULL);
  Shapes *shown = shown_by(reader->document.notes, &flat,
                           !g_strcmp0(g_hash_table_lookup(own, "mask-type"), "alpha"));
  g_hash_table_unref(own);
  object_drop(flat.shapes);
  array_free(&flat.colors);
  svg_notes_free(&lost);
  free_node(&contents);
  return shown;
}

static void draw_styled(Reader *reader, const Element *element, GHashTable *style,
                        Context context) {
  svg_note_properties(reader->document.notes, element, style);
  svg_update_look(&reader->document, style, svg_diagonal(context.viewport), &context.look);
  Matrix own;
  svg_transform(g_hash_table_lookup(style, "transform"), &own);
  context.matrix = matrix_then(own, context.matrix);

  // A clip is read within the mask, so it alone is enough when there are both.
  Element styled = svg_with_style(element, style);
  Shapes *mask = mask_of(reader, &styled, style, &context);
  if (mask) context.clip = mask;
  Shapes *clip = clip_of(reader, &styled, style, &context);
  if (!clip) clip = object_keep(mask);
  double opacity = clamp(context.look.opacity, 0, 1);
  SvgNode group, *outer = clip || opacity < 1 ? enter_group(&context, &group, opacity, clip) : NULL;
  draw_framed(reader, &styled, context);
  if (outer) add_node(outer, &group);
  object_drop(mask);
  g_strfreev(styled.attributes);
}

static void draw(Reader *reader, const Element *element, Context context) {
  SvgNotes *notes = reader->document.notes;
  bool is_clip = context.use && context.clipping && svg_is(element, "clipPath"),
       is_mask = context.use && context.is_masking && svg_is(element, "mask"),
       is_drawn = is_any(element, DRAWN) || is_clip || is_mask ||
                  (context.use && svg_is(element, "symbol"));
  GHashTable *style = style_of(&reader->document.sheet, element, is_drawn ? notes : NULL);
  // `display` does not apply to a clip or a mask, only to what is in it.
  if (is_clip || is_mask || g_strcmp0(g_hash_table_lookup(style, "display"), "none")) {
    if (is_drawn)
      draw_styled(reader, element, style, context);
    else
      svg_note_element(notes, element);
  }
  g_hash_table_unref(style);
}

// Returns the box that the file's page takes up, which is empty when it gives no size for one.
static Box draw_root(Reader *reader, const Element *root, SvgNode *tree) {
  const SvgSpec *spec = reader->spec;
  Vec size = {0, 0};
  svg_read_pair(root, "width", "height", size, &size);
  Box view = {0, 0, size.x, size.y};
  bool has_size = size.x > 0 && size.y > 0, has_page = svg_view_box(root, &view) || has_size;
  Context context = {.matrix = MATRIX_IDENTITY,
                     .viewport =
                         has_page ? (Vec){box_width(view), box_height(view)} : (Vec){100, 100},
                     .look = svg_first_look(),
                     .group = tree};
  Box page = has_page ? view : BOX_EMPTY;
  if (has_page && (spec->frame || spec->side > 0)) {
    Vec own = has_size ? size : context.viewport;
    own = vec_scale(own, spec->side / greater(own.x, own.y));
    page = spec->frame ? *spec->frame : (Box){0, 0, own.x, own.y};
    context.matrix = svg_fit_view(root, view, page);
  }
  Matrix to_screen =
      has_size ? svg_fit_view(root, view, (Box){0, 0, size.x, size.y}) : MATRIX_IDENTITY;
  reader->from_screen = matrix_then(matrix_inverse(&to_screen), context.matrix);
  draw(reader, root, context);
  return page;
}

bool svg_read(const SvgSpec *spec, SvgDrawing *drawing, Error *error) {
  *drawing = (SvgDrawing){.root.opacity = 1, .page = BOX_EMPTY};
  Element *tree = xml_parse(spec->text, spec->size, error);
  if (!tree) return false;
  const Element *root = tree->children.at[0];
  Reader reader = {
      .document = {.by_id = g_hash_table_new(g_str_hash, g_str_equal), .notes = &drawing->notes},
      .spec = spec,
      .error = error};
  index_tree(&reader, root);
  if (reader.document.sheet.has_others) svg_skip(&drawing->notes, "CSS rules with rich selectors");
  bool ok = svg_is(root, "svg")
                ? weigh(&reader, root, 1, false, &(Vec){0, 0})
                : fail(error, "%lu: it begins with <%.40s>, so it is not an SVG drawing",
                       root->line, root->name);
  if (ok) drawing->page = draw_root(&reader, root, &drawing->root);
  svg_document_free(&reader.document);
  xml_free(tree);
  return ok;
}

void svg_drawing_free(SvgDrawing *drawing) {
  free_node(&drawing->root);
  svg_notes_free(&drawing->notes);
}
