// Recipes store these digests, so what is hashed here, and in what order, never changes. A new
// setting is hashed only where a script uses it.
#include "scene/scene.h"

static void hash_per_item(Hash *hash, PerItem value) {
  if (value.column)
    hash_numbers(hash, value.column->at, value.column->count);
  else
    HASH_NUMBERS(hash, value.constant);
}

static Hash draw_digest(const Draw *draw) {
  const Stroke *stroke = draw->stroke;
  Hash hash = hash_of(stroke ? "stroke" : draw->even_odd ? "even-odd fill" : "fill");
  hash_join(&hash, shapes_digest(draw->shapes));
  hash_join(&hash, draw->paint->digest);
  hash_per_item(&hash, draw->opacity);
  if (!stroke) return hash;
  hash_per_item(&hash, stroke->width);
  HASH_NUMBERS(&hash, stroke->cap, stroke->join, stroke->dash_count);
  hash_numbers(&hash, stroke->dashes, (size_t)stroke->dash_count);
  if (stroke->tapered) hash_numbers(&hash, stroke->taper, 3);
  return hash;
}

static Hash layer_digest(const Layer *layer) {
  Hash hash = hash_of("layer");
  const Matrix *m = &layer->matrix;
  HASH_NUMBERS(&hash, m->xx, m->yx, m->xy, m->yy, m->dx, m->dy, layer->opacity, layer->blend);
  hash_join(&hash, layer->clip ? shapes_digest(layer->clip) : (Hash){0});
  for (size_t i = 0; i < layer->nodes.count; i++) {
    const Node *node = &layer->nodes.at[i];
    hash_join(&hash, node->layer ? layer_digest(node->layer) : draw_digest(&node->draw));
  }
  return hash;
}

Hash scene_digest(const Scene *scene) {
  const Page *page = &scene->page;
  Hash hash = hash_of("scene");
  HASH_NUMBERS(&hash, page->width, page->height, page->bleed, page->in_pixels, page->background);
  hash_join(&hash, layer_digest(scene->layers.at[0]));
  return hash;
}
