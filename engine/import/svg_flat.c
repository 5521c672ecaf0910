#include "import/svg_flat.h"

#include "geom/boolean.h"
#include "geom/measure.h"
#include "import/svg_geometry.h"

bool svg_add_clipped(Shapes *all, const Shapes *item, const Shapes *clip) {
  Shapes *kept = clip ? shapes_combined(item, clip, BOOLEAN_INTERSECT) : object_keep(item);
  bool shows = kept->contours.count;
  if (shows) {
    shapes_add_contours(all, kept, 0);
    shapes_end_item(all);
  }
  object_drop(kept);
  return shows;
}

static bool may_overlap(const Shapes *shapes, size_t first) {
  Box earlier = BOX_EMPTY;
  for (size_t i = first; i < shapes_count(shapes); i++) {
    Box own = item_bounds(shapes, i), both = box_intersection(earlier, own);
    if (box_width(both) > 0 && box_height(both) > 0) return true;
    earlier = box_union(earlier, own);
  }
  return false;
}

static void add_node(SvgFlat *flat, const SvgNode *node, const Shapes *clip, double opacity,
                     SvgNotes *notes) {
  opacity *= node->opacity;
  if (node->outline) {
    Color color = node->color;
    color.a *= opacity;
    if (node->gradient) svg_skip(notes, "gradients (each is one flat colour; :place keeps them)");
    if (color_byte(color.a) && svg_add_clipped(flat->shapes, node->outline, clip))
      array_push(&flat->colors, color_pack(color));
    return;
  }
  size_t first = shapes_count(flat->shapes);
  for (size_t i = 0; i < node->children.count; i++)
    add_node(flat, node->children.at[i], node->clip ? node->clip : clip, opacity, notes);
  // Opacity for each item differs from the group's only where they overlap.
  if (node->opacity < 1 && may_overlap(flat->shapes, first))
    svg_skip(notes, "a group's opacity as a whole (each item has it)");
}

SvgFlat svg_flatten(const SvgNode *group, const Shapes *clip, SvgNotes *notes) {
  SvgFlat flat = {.shapes = shapes_new()};
  add_node(&flat, group, clip, 1, notes);
  return flat;
}

SvgFlat svg_flatten_drawing(SvgDrawing *drawing, const Box *frame) {
  SvgFlat flat = svg_flatten(&drawing->root, NULL, &drawing->notes);
  if (!frame || !box_is_empty(drawing->page)) return flat;
  Box bounds = shapes_bounds(flat.shapes);
  if (!(box_size(bounds) > 0)) return flat;
  Matrix fitted = svg_fit_view(&(Element){0}, bounds, *frame);
  for (size_t item = 0; item < shapes_count(flat.shapes); item++)
    shapes_move_item(flat.shapes, item, &fitted);
  return flat;
}
