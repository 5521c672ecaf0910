// Recipes store these digests, so what is hashed here, and in what order, never changes. A new
// setting is hashed only where a script uses it.
#include "scene/scene.h"

static Hash draw_digest(const Draw *draw, const Shapes *shapes) {
  const Stroke *stroke = draw->stroke;
  Hash hash = hash_of(stroke ? "stroke" : draw->even_odd ? "even-odd fill" : "fill");
  hash_join(&hash, shapes_digest(shapes));
  hash_join(&hash, draw->paint->digest);
  per_item_hash(&hash, draw->opacity);
  if (!stroke) return hash;
  per_item_hash(&hash, stroke->width);
  HASH_NUMBERS(&hash, stroke->cap, stroke->join, stroke->dash_count);
  hash_numbers(&hash, stroke->dashes, (size_t)stroke->dash_count);
  const WidthProfile *profile = stroke->profile;
  if (profile) hash_numbers(&hash, profile->taper, profile->taper_count);
  if (profile && profile->source) hash_join(&hash, profile->source_digest);
  return hash;
}

Hash draw_look(const Draw *draw) {
  Hash hash = draw_digest(draw, draw->shapes);
  const Paint *paint = draw->paint;
  hash_bytes(&hash, &paint->fine_digest, sizeof paint->fine_digest);
  HASH_NUMBERS(&hash, paint->alpha, draw->shapes->disjoint, draw->shapes->tidy);
  if (paint->alphas) hash_bytes(&hash, paint->alphas, paint->count * sizeof *paint->alphas);
  return hash;
}

static void hash_effects(Hash *hash, const Effects *all) {
  const Field *fields[] = {all->push_x, all->push_y, all->mask};
  for (size_t i = 0; i < COUNT_OF(fields); i++)
    hash_join(hash, fields[i] ? fields[i]->digest : (Hash){0});
  HASH_NUMBERS(hash, all->blur, color_pack(all->shadow.color), all->shadow.offset.x,
               all->shadow.offset.y, all->shadow.blur);
}

static Hash layer_digest(const Layer *layer, bool is_look);

static Hash with_nodes(Hash hash, const Layer *layer, bool is_look) {
  for (size_t i = 0; i < layer->nodes.count; i++) {
    const Node *node = &layer->nodes.at[i];
    hash_join(&hash, node->layer ? layer_digest(node->layer, is_look)
                     : is_look   ? draw_look(&node->draw)
                                 : draw_digest(&node->draw, node->given));
  }
  return hash;
}

// Every later frame has a batch again, so its marks are hashed only once.
static Hash batch_digest(const Layer *layer, bool is_look) {
  if (layer->seal.is_set) return is_look ? layer->seal.look : layer->seal.digest;
  return with_nodes(hash_of(layer->fade > 0 ? "fading batch" : "batch"), layer, is_look);
}

void layer_seal(Layer *layer) {
  layer->seal.digest = batch_digest(layer, false);
  layer->seal.look = batch_digest(layer, true);
  layer->seal.is_set = true;
}

static Hash layer_digest(const Layer *layer, bool is_look) {
  Hash hash = hash_of("layer");
  const Matrix *m = &layer->matrix;
  HASH_NUMBERS(&hash, m->xx, m->yx, m->xy, m->yy, m->dx, m->dy, layer->opacity, layer->blend);
  hash_join(&hash, layer->clip ? shapes_digest(layer->clip) : (Hash){0});
  if (layer_has_effects(layer)) hash_effects(&hash, &layer->effects);
  if (layer->is_spot) hash_text(&hash, "spot");
  if (layer->plot) HASH_NUMBERS(&hash, layer->plot);
  if (layer->is_batch)
    hash_join(&hash, batch_digest(layer, is_look));
  else
    hash = with_nodes(hash, layer, is_look);
  if (is_look) HASH_NUMBERS(&hash, layer->effects.shadow.color.a);
  return hash;
}

Hash layer_look(const Layer *layer) {
  return layer_digest(layer, true);
}

Hash scene_digest(const Scene *scene) {
  const Page *page = &scene->page;
  Hash hash = hash_of("scene");
  HASH_NUMBERS(&hash, page->width, page->height, page->bleed, page->in_pixels, page->background);
  hash_join(&hash, layer_digest(scene->layers.at[0], false));
  return hash;
}
