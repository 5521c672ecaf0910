#include "render/gather.h"

#include "geom/disjoint.h"
#include "paint/shader.h"

static bool is_small_fill(const Node *node) {
  const Draw *draw = &node->draw;
  return !node->layer && !draw->stroke && !draw->even_odd && shapes_count(draw->shapes) == 1 &&
         draw->shapes->points.count <= 1024 && !draw->paint->spills;
}

static Box box_of(const Node *node) {
  return box_around(node->draw.shapes->points.at, node->draw.shapes->points.count);
}

static bool share_a_kind(const Node *a, const Node *b) {
  const Paint *left = a->draw.paint, *right = b->draw.paint;
  return left->kind && right->kind ? paint_identity(left) == paint_identity(right)
                                   : left->kind == right->kind;
}

static Shapes *gather_shapes(const Node *nodes, size_t count) {
  Shapes *shapes = shapes_new();
  shapes->tidy = true;
  for (size_t i = 0; i < count; i++) shapes_add_items(shapes, nodes[i].draw.shapes);
  return shapes;
}

// They share a kind.
static Gathered gather_paints(const Node *nodes, size_t count, Shapes *shapes) {
  Column *alphas = column_new(count);
  Rgba *colors = NEW(Rgba, count);
  bool is_opaque = true;
  for (size_t i = 0; i < count; i++) {
    Style style = draw_style(&nodes[i].draw, 0);
    colors[i] = style.color | 255;
    alphas->at[i] = style.alpha;
    is_opaque &= style.alpha == 1;
  }
  Paint *paint =
      nodes->draw.paint->kind ? object_keep(nodes->draw.paint) : paint_per_item(colors, count);
  if (paint->kind) memory_free(colors);
  if (is_opaque) object_drop(alphas);
  return (Gathered){count, {shapes, paint, {is_opaque ? NULL : alphas, 1}, NULL, false}};
}

// How many are opaque and share a kind, so that they can be drawn together even if they overlap.
static size_t count_opaque(const Node *nodes, size_t most) {
  size_t count = 0;
  Box box = BOX_EMPTY;
  if (nodes->layer || (nodes->draw.paint->kind &&
                       !(most > 1 && is_small_fill(nodes + 1) && share_a_kind(nodes, nodes + 1) &&
                         paint_is_opaque_in(nodes->draw.paint, box_of(nodes)))))
    return 0;
  for (; count < most && is_small_fill(nodes + count) && share_a_kind(nodes, nodes + count) &&
         draw_style(&nodes[count].draw, 0).alpha == 1;
       count++)
    if (nodes->draw.paint->kind) box = box_union(box, box_of(nodes + count));
  return count > 1 && nodes->draw.paint->kind && !paint_is_opaque_in(nodes->draw.paint, box)
             ? 0
             : count;
}

// How many might lie side by side. A fill within the last one's box, as on a ground, ends them.
static size_t count_neighbors(const Node *nodes, size_t most) {
  size_t count = 0;
  for (; count < most && is_small_fill(nodes + count) &&
         draw_style(&nodes[count].draw, 0).alpha > SEAMS_SHOW_ABOVE;
       count++) {
    if (count && box_holds(box_of(nodes + count - 1), box_of(nodes + count)) &&
        box_size(box_of(nodes + count - 1)) > 1.5 * box_size(box_of(nodes + count)))
      break;
  }
  return count;
}

Gathered gather_fills(Gatherer *gatherer, size_t first) {
  const Node *nodes = gatherer->nodes + first;
  if (!is_small_fill(nodes) || first + 1 == gatherer->count) return (Gathered){1, nodes->draw};
  size_t opaque = count_opaque(nodes, gatherer->count - first);
  size_t count = first < gatherer->tried ? 0 : count_neighbors(nodes, gatherer->count - first);
  if (count > opaque && count > 1) {
    gatherer->tried = first + count;
    Shapes *shapes = gather_shapes(nodes, count);
    shapes->disjoint = shapes_tile_an_area(shapes);
    size_t alike = 1;
    while (alike < count && share_a_kind(nodes, nodes + alike)) alike++;
    if (shapes->disjoint)
      return alike == count ? gather_paints(nodes, count, shapes)
                            : (Gathered){count, {.shapes = shapes, .opacity = {NULL, 1}}};
    object_drop(shapes);
  }
  return opaque > 1 ? gather_paints(nodes, opaque, gather_shapes(nodes, opaque))
                    : (Gathered){1, nodes->draw};
}

Paint *gather_typical_colors(const Node *nodes, size_t count) {
  Rgba *colors = NEW(Rgba, count);
  for (size_t i = 0; i < count; i++) {
    const Paint *paint = nodes[i].draw.paint;
    Style style = draw_style(&nodes[i].draw, 0);
    Box box = box_of(nodes + i);
    if (style.alpha < 1 || (paint->kind && (box_is_empty(box) || paint->is_prepared ||
                                            !paint_is_opaque_in(paint, box))))
      continue;
    Tone tone = {0};
    if (paint->kind)
      paint_sample(paint, (Vec[]){box_center(box)}, 1, box_size(box) / 100 + 1e-9, &tone);
    colors[i] = paint->kind ? color_pack(tone_color(tone)) : style.color;
  }
  return paint_per_item(colors, count);
}
