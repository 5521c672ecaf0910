#include "scene/scene.h"

#include "scene/cover.h"

const char *const BLEND_NAMES[] = {
    "normal",      "multiply",   "screen",     "overlay",    "darken",     "lighten",
    "color-dodge", "color-burn", "hard-light", "soft-light", "difference", "exclusion",
    "hue",         "saturation", "color",      "luminosity", "add",        NULL};

Scene *scene_new(Page page) {
  Scene *scene = NEW(Scene, 1);
  scene->page = page;
  array_push(&scene->layers,
             memory_copy(&(Layer){.matrix = MATRIX_IDENTITY, .opacity = 1}, 1, sizeof(Layer)));
  return scene;
}

void node_free(Node *node) {
  Draw *draw = &node->draw;
  object_drop(node->given);
  object_drop(draw->shapes);
  object_drop(draw->paint);
  object_drop(draw->opacity.column);
  if (!draw->stroke) return;
  object_drop(draw->stroke->width.column);
  object_drop(draw->stroke->profile);
  memory_free(draw->stroke);
}

void layer_free(Layer *layer) {
  for (size_t k = 0; k < layer->nodes.count; k++) node_free(&layer->nodes.at[k]);
  array_free(&layer->nodes);
  object_drop(layer->clip);
  object_drop(layer->effects.push_x);
  object_drop(layer->effects.push_y);
  object_drop(layer->effects.mask);
  memory_free(layer->name);
  memory_free(layer);
}

void scene_free(Scene *scene) {
  if (!scene) return;
  for (size_t i = 0; i < scene->layers.count; i++) layer_free(scene->layers.at[i]);
  array_free(&scene->batched);
  array_free(&scene->layers);
  memory_free(scene);
}

void scenes_free(Scenes *scenes) {
  while (scenes->count) scene_free(scenes->at[--scenes->count]);
  array_free(scenes);
}

void scene_add_draw(Scene *scene, size_t layer, const Draw *draw, const char *place) {
  Node node = {.draw = *draw, .given = object_keep(draw->shapes), .place = place};
  node.draw.shapes = draw->stroke ? object_keep(draw->shapes) : fill_outlines(draw->shapes);
  object_keep(draw->paint);
  object_keep(draw->opacity.column);
  if (draw->stroke) {
    node.draw.stroke = memory_copy(draw->stroke, 1, sizeof(Stroke));
    object_keep(draw->stroke->width.column);
    object_keep(draw->stroke->profile);
  }
  array_push(&scene->layers.at[layer]->nodes, node);
}

size_t scene_add_layer(Scene *scene, size_t parent, const Layer *settings) {
  Layer *layer = memory_copy(settings, 1, sizeof(Layer));
  if (layer->name) layer->name = memory_copy(layer->name, strlen(layer->name) + 1, 1);
  object_keep(layer->clip);
  object_keep(layer->effects.push_x);
  object_keep(layer->effects.push_y);
  object_keep(layer->effects.mask);
  layer->effect_depth = scene->layers.at[parent]->effect_depth + layer_has_effects(layer);
  layer->id = ++scene->last_id;
  layer->frame = scene->frame;
  layer->depth = scene->layers.at[parent]->depth + 1;
  array_push(&scene->layers.at[parent]->nodes, (Node){.layer = layer});
  array_push(&scene->layers, layer);
  return scene->layers.count - 1;
}
