#include "field/sample_cache.h"

#include "field/tape.h"

enum { MOST_TILES = 512 };

typedef struct CachedTile {
  bool has[TILE_SPANS];
  double values[TILE_SPANS][SPAN];
} CachedTile;

// NULL when the field is not worth keeping, or there is no more room.
static CachedTile *tile_for(SampleCache *cache, const Field *field, const Samples *samples) {
  uint32_t uses = map_get(cache->uses, field_identity(field));
  if (uses == NONE || uses < 2) return NULL;
  const Matrix *m = &samples->to_page;
  Hash key = {field_identity(field), 0};
  HASH_NUMBERS(&key, samples->left, samples->top, m->xx, m->yx, m->xy, m->yy, m->dx, m->dy);
  uint32_t index = map_get(&cache->known, key.low);
  if (index != NONE) return cache->tiles.at[index];
  if (cache->tiles.count == MOST_TILES) return NULL;
  CachedTile *tile = memory_resize(NULL, 1, sizeof(CachedTile));
  memset(tile->has, 0, sizeof tile->has);
  map_put(&cache->known, key.low, (uint32_t)cache->tiles.count);
  array_push(&cache->tiles, tile);
  return tile;
}

static size_t place_of(const Samples *samples, size_t at) {
  PixelSpan span = samples->spans[at / SPAN];
  return (size_t)span.col / SPAN * TILE_ROWS + span.row;
}

void sample_cache_fill(SampleCache *cache, const Field *field, const Samples *samples,
                       double *values) {
  CachedTile *tile = tile_for(cache, field, samples);
  for (size_t at = 0, end = 0; at < samples->count; at = end + SPAN) {
    for (end = at; end < samples->count && !(tile && tile->has[place_of(samples, end)]);)
      end += SPAN;
    field_fill_exactly(field,
                       &(Samples){.count = end - at, .x = samples->x + at, .y = samples->y + at},
                       values + at);
    if (!tile) continue;
    for (; at < end; at += SPAN) {
      memcpy(tile->values[place_of(samples, at)], values + at, sizeof tile->values[0]);
      tile->has[place_of(samples, at)] = true;
    }
    if (end < samples->count)
      memcpy(values + end, tile->values[place_of(samples, end)], sizeof tile->values[0]);
  }
}

void sample_cache_free(SampleCache *cache) {
  for (size_t i = 0; i < cache->tiles.count; i++) memory_free(cache->tiles.at[i]);
  array_free(&cache->tiles);
  map_free(&cache->known);
}
