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
      scene_add_draw(scene, copy, &node->draw, node->place);
  }
}

static Shapes *box_shape(Box box) {
  Shapes *shape = shapes_new();
  shapes_add_rect(shape, box);
  shapes_end_item(shape);
  shape->tidy = true;
  return shape;
}

static void add_box(Scene *scene, size_t layer, Box box, Paint *paint) {
  Draw draw = {box_shape(box), paint, {NULL, 1}, NULL, false};
  scene_add_draw(scene, layer, &draw, NULL);
  object_drop(draw.shapes);
  object_drop(paint);
}

static void add_moved(Scene *scene, size_t parent, const Scene *source, Matrix placing) {
  Layer moved = *source->layers.at[0];
  moved.matrix = placing;
  scene_add_copy(scene, parent, &moved);
}

void scene_add_placed(Scene *scene, const Scene *source, Matrix placing, Box clip) {
  Layer frame = {.clip = box_shape(clip), .matrix = MATRIX_IDENTITY, .opacity = 1};
  size_t layer = scene_add_layer(scene, 0, &frame);
  object_drop(frame.clip);
  add_box(scene, layer, box_grown(clip, 1), paint_solid(source->page.background));
  add_moved(scene, layer, source, placing);
}

Scene *scene_window(const Scene *scene, Box part) {
  Scene *window = scene_new((Page){.width = box_width(part),
                                   .height = box_height(part),
                                   .in_pixels = scene->page.in_pixels,
                                   .background = scene->page.background});
  add_moved(window, 0, scene, (Matrix){1, 0, 0, 1, -part.left, -part.top});
  return window;
}

void scene_add_plain(Scene *scene, Shapes *shapes, Rgba color, double width) {
  Stroke stroke = {.width.constant = width, .cap = CAP_BUTT, .join = JOIN_MITER};
  Draw draw = {shapes, paint_solid(color), {NULL, 1}, width > 0 ? &stroke : NULL, false};
  scene_add_draw(scene, 0, &draw, NULL);
  object_drop(draw.paint);
  object_drop(shapes);
}

void scene_add_box(Scene *scene, Box box, Paint *paint) {
  add_box(scene, 0, box, paint);
}
