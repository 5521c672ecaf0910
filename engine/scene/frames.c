#include "scene/frames.h"

static const size_t REMOVED = SIZE_MAX; // In place of an id.

static void mark_removed(Layer *layer) {
  layer->id = REMOVED;
  for (size_t i = 0; i < layer->nodes.count; i++)
    if (layer->nodes.at[i].layer) mark_removed(layer->nodes.at[i].layer);
}

static bool is_batch(const Node *node) {
  return node->layer && node->layer->is_batch;
}

// A batch goes once all that are as old or older could not add up to one level in 255.
static bool fade(Layer *batch, long frame) {
  if (batch->fade > 0) batch->opacity = pow(1 - batch->fade, (double)(frame - batch->frame));
  return batch->opacity >= batch->fade / 255;
}

// Of the nodes from `passing` on, only batches stay.
static void age_nodes(Layer *layer, size_t passing, long frame) {
  size_t kept = 0;
  for (size_t i = 0; i < layer->nodes.count; i++) {
    Node node = layer->nodes.at[i];
    if (is_batch(&node) ? fade(node.layer, frame) : i < passing)
      layer->nodes.at[kept++] = node;
    else if (node.layer)
      mark_removed(node.layer);
    else
      node_free(&node);
  }
  layer->nodes.count = kept;
}

void scene_begin_frame(Scene *scene) {
  Layer *canvas = scene->layers.at[0];
  if (!scene->frame++) scene->top_level_nodes = canvas->nodes.count;
  age_nodes(canvas, scene->top_level_nodes, scene->frame);
  for (size_t i = 0; i < scene->batched.count; i++)
    age_nodes(scene->batched.at[i], SIZE_MAX, scene->frame);
  size_t kept = 0;
  for (size_t i = 0; i < scene->layers.count; i++)
    if (scene->layers.at[i]->id == REMOVED)
      layer_free(scene->layers.at[i]);
    else
      scene->layers.at[kept++] = scene->layers.at[i];
  scene->layers.count = kept;
}

static bool blends_through(const Layer *layer) {
  for (size_t i = 0; !layer_is_isolated(layer) && i < layer->nodes.count; i++) {
    const Layer *inner = layer->nodes.at[i].layer;
    if (inner && (inner->blend || blends_through(inner))) return true;
  }
  return false;
}

void scene_end_frame(Scene *scene) {
  for (size_t i = 0; i < scene->batched.count; i++) {
    const Layer *layer = scene->batched.at[i];
    for (const Node *node = layer->nodes.at; node < layer->nodes.at + layer->nodes.count; node++) {
      if (!is_batch(node) || node->layer->seal.is_set) continue;
      node->layer->seal.blends = blends_through(node->layer);
      layer_seal(node->layer);
    }
  }
}

size_t scene_open_layer(const Scene *scene, size_t id) {
  size_t low = 0;
  for (size_t high = scene->layers.count; high - low > 1;) {
    size_t middle = (low + high) / 2;
    *(scene->layers.at[middle]->id <= id ? &low : &high) = middle;
  }
  const Layer *layer = scene->layers.at[low];
  return layer->id == id && (!layer->frame || layer->frame == scene->frame) ? low : SIZE_MAX;
}

size_t scene_batch_on(Scene *scene, size_t index) {
  Layer *layer = scene->layers.at[index];
  if (layer->frame || (!scene->frame && layer->fade == 0)) return index;
  const Node *last = layer->nodes.count ? &array_last(&layer->nodes) : NULL;
  if (last && is_batch(last) && last->layer->frame == scene->frame)
    return scene_open_layer(scene, last->layer->id);
  size_t known = 0;
  while (known < scene->batched.count && scene->batched.at[known] != layer) known++;
  if (known == scene->batched.count) array_push(&scene->batched, layer);
  return scene_add_layer(
      scene, index,
      &(Layer){.matrix = MATRIX_IDENTITY, .opacity = 1, .fade = layer->fade, .is_batch = true});
}
