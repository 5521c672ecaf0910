#include "scene/drawing.h"

#include "geom/measure.h"
#include "geom/overlay.h"
#include "scene/window.h"

// The opacity of a group with one child can go to that child, which spares a layer.
static bool needs_a_layer(const SvgNode *node) {
  return node->clip || (node->opacity < 1 && node->children.count > 1);
}

static int depth_of(const SvgNode *node) {
  int deepest = 0;
  for (size_t i = 0; i < node->children.count; i++) {
    int depth = depth_of(node->children.at[i]);
    if (depth > deepest) deepest = depth;
  }
  // A group of several may also be handed the opacity of one round it.
  return deepest + (node->clip || node->children.count > 1);
}

static Box bounds_of(const SvgNode *node) {
  Box box = node->outline ? shapes_bounds(node->outline) : BOX_EMPTY;
  for (size_t i = 0; i < node->children.count; i++)
    box = box_union(box, bounds_of(node->children.at[i]));
  return node->clip ? box_intersection(box, shapes_bounds(node->clip)) : box;
}

static void add_item(Scene *scene, size_t layer, const SvgNode *item, const char *place) {
  Paint *paint =
      item->gradient ? object_keep(item->gradient) : paint_solid(color_pack(item->color));
  scene_add_draw(scene, layer, &(Draw){item->outline, paint, {NULL, item->opacity}, NULL, false},
                 place);
  object_drop(paint);
}

static void add_node(Scene *scene, size_t layer, SvgNode node, double opacity, const char *place) {
  node.opacity *= opacity;
  if (node.outline) add_item(scene, layer, &node, place);
  if (needs_a_layer(&node)) {
    Layer group = {.clip = node.clip ? shapes_merged(node.clip) : NULL,
                   .matrix = MATRIX_IDENTITY,
                   .opacity = node.opacity};
    layer = scene_add_layer(scene, layer, &group);
    node.opacity = 1;
  }
  for (size_t i = 0; i < node.children.count; i++)
    add_node(scene, layer, *node.children.at[i], node.opacity, place);
}

bool scene_add_drawing(Scene *scene, size_t parent, const SvgDrawing *drawing, Box *frame,
                       const char *place) {
  if (scene->layers.at[parent]->depth + 1 + depth_of(&drawing->root) > SCENE_MAX_DEPTH)
    return false;
  bool has_page = !box_is_empty(drawing->page);
  Box page = has_page ? drawing->page : bounds_of(&drawing->root);
  if (!(box_width(page) > 1e-9 && box_height(page) > 1e-9)) return true;
  Layer placed = {.clip = has_page ? box_shape(page) : NULL,
                  .matrix = matrix_fitting(page, *frame),
                  .opacity = 1};
  *frame = matrix_apply_box(&placed.matrix, page);
  add_node(scene, scene_add_layer(scene, parent, &placed), drawing->root, 1, place);
  object_drop(placed.clip);
  return true;
}
