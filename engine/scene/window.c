#include "scene/window.h"

#include "geom/curve.h"

void scene_add_copy(Scene *scene, size_t parent, const Layer *layer) {
  Layer settings = *layer;
  memset(&settings.nodes, 0, sizeof settings.nodes);
  size_t copy = scene_add_layer(scene, parent, &settings);
  for (size_t i = 0; i < layer->nodes.count; i++) {
    const Node *node = &layer->nodes.at[i];
    if (node->layer)
      scene_add_copy(scene, copy, node->layer);
    else
      scene_add_draw(scene, copy, &node->draw);
  }
}

Scene *scene_window(const Scene *scene, Box part) {
  Scene *window = scene_new(
      (Page){box_width(part), box_height(part), 0, scene->page.in_pixels, scene->page.background});
  Layer moved = *scene->layers.at[0];
  moved.matrix = (Matrix){1, 0, 0, 1, -part.left, -part.top};
  scene_add_copy(window, 0, &moved);
  return window;
}

void scene_add_plain(Scene *scene, Shapes *shapes, Rgba color, double width) {
  Stroke stroke = {.width.constant = width, .cap = CAP_BUTT, .join = JOIN_MITER};
  Draw draw = {shapes, paint_solid(color), {NULL, 1}, width > 0 ? &stroke : NULL, false};
  scene_add_draw(scene, 0, &draw);
  object_drop(draw.paint);
  object_drop(shapes);
}

void scene_add_box(Scene *scene, Box box, Paint *paint) {
  Draw draw = {shapes_new(), paint, {NULL, 1}, NULL, false};
  shapes_add_rect(draw.shapes, box);
  shapes_end_item(draw.shapes);
  draw.shapes->tidy = true;
  scene_add_draw(scene, 0, &draw);
  object_drop(draw.shapes);
  object_drop(paint);
}
