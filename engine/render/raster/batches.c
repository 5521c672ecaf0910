#include "render/raster/batches.h"

#include "base/threads.h"
#include "render/raster/sparse.h"
#include "render/raster/tile.h"

typedef struct {
  uint64_t key;
  SparseImage image;
  size_t bytes;
  bool is_used;
} Entry;

struct BatchCache {
  ARRAY(Entry *) entries;
  Map by_key;
  size_t bytes, most_bytes;
};

BatchCache *batch_cache_new(size_t bytes) {
  return memory_copy(&(BatchCache){.most_bytes = bytes}, 1, sizeof(BatchCache));
}

void batch_cache_sweep(BatchCache *cache) {
  size_t kept = 0;
  map_free(&cache->by_key);
  for (size_t i = 0; i < cache->entries.count; i++) {
    Entry *entry = cache->entries.at[i];
    if (entry->is_used) {
      entry->is_used = false;
      map_put(&cache->by_key, entry->key, (uint32_t)kept);
      cache->entries.at[kept++] = entry;
      continue;
    }
    cache->bytes -= entry->bytes;
    for (size_t k = 0; k < entry->image.band_count; k++) array_free(&entry->image.bands[k]);
    memory_free(entry->image.bands);
    memory_free(entry);
  }
  cache->entries.count = kept;
}

void batch_cache_free(BatchCache *cache) {
  if (!cache) return;
  while (cache->entries.count) batch_cache_sweep(cache);
  array_free(&cache->entries);
  map_free(&cache->by_key);
  memory_free(cache);
}

typedef struct {
  TiledPlan tiles;
  const SparseImage *under; // May be NULL.
  SparseImage *image;
  Workspace spaces[THREADS_MAX];
} Drawing;

static void draw_band(void *context, size_t row, int thread) {
  Drawing *drawing = context;
  Workspace *space = &drawing->spaces[thread];
  for (int col = 0; col < drawing->tiles.bins.cols; col++) {
    const Surface *drawn = tiled_plan_composite(&drawing->tiles, col, (int)row, space);
    if (drawing->under) {
      Surface *both = workspace_surface(space);
      sparse_lay(drawing->under, both, 1);
      surface_lay_layer(both, drawn, both->box, &(Laying){.opacity = 1});
      drawn = both;
    }
    sparse_add(drawing->image, drawn);
  }
  SparseBand *band = &drawing->image->bands[row];
  if (band->count)
    band->at = memory_resize(band->at, band->capacity = band->count, sizeof *band->at);
}

static Entry *draw_entry(Device device, const Layer *marks, const Entry *under, uint64_t key) {
  BatchCache *cache = device.batches;
  Entry *entry = NEW(Entry, 1);
  device.batches = NULL;
  Drawing *drawing = NEW(Drawing, 1);
  drawing->tiles = (TiledPlan){.plan = plan_make_from(marks, 0, device), .form = PIXELS_TONES};
  tiled_plan_make(&drawing->tiles, NULL, TILE_WIDTH, SPARSE_BAND_HEIGHT);
  size_t rows = (size_t)drawing->tiles.bins.rows;
  *entry = (Entry){key, {rows, NEW(SparseBand, rows)}, 0, false};
  drawing->under = under ? &under->image : NULL;
  drawing->image = &entry->image;
  threads_for(rows, draw_band, drawing);
  for (size_t i = 0; i < THREADS_MAX; i++)
    if (drawing->spaces[i].box.width) workspace_free(&drawing->spaces[i]);
  tiled_plan_free(&drawing->tiles);
  memory_free(drawing);
  for (size_t i = 0; i < rows; i++)
    entry->bytes += entry->image.bands[i].count * sizeof(SparsePixel);
  cache->bytes += entry->bytes;
  map_put(&cache->by_key, key, (uint32_t)cache->entries.count);
  array_push(&cache->entries, entry);
  return entry;
}

static bool can_be_kept(const Layer *layer, bool fades) {
  return layer && layer->seal.is_set && !layer->seal.blends && (layer->fade > 0) == fades;
}

KeptBatches batches_keep(const Device *device, const Node *nodes, size_t count, Matrix matrix) {
  BatchCache *cache = device->batches;
  bool fades = can_be_kept(nodes->layer, true);
  if (!fades && !can_be_kept(nodes->layer, false)) return (KeptBatches){0};
  Hash key = {0};
  HASH_NUMBERS(&key, matrix.xx, matrix.yx, matrix.xy, matrix.yy, matrix.dx, matrix.dy,
               device->view.right, device->view.bottom, device->samples);
  Entry *found = NULL;
  size_t run = 0, known = 0;
  while (run < (fades ? 1 : count) && can_be_kept(nodes[run].layer, fades)) {
    hash_join(&key, nodes[run++].layer->seal.look);
    uint32_t index = map_get(&cache->by_key, key.low);
    if (index != NONE) found = cache->entries.at[index], known = run;
  }
  double most_bytes = device->view.right * device->view.bottom * sizeof(SparsePixel);
  if (known < run && (double)cache->bytes + most_bytes < (double)cache->most_bytes &&
      box_size(device->view) <= UINT16_MAX) {
    Device own = *device;
    own.matrix = matrix;
    Layer unknown = {.nodes = {(Node *)nodes + known, run - known, 0}};
    found = draw_entry(own, fades ? nodes->layer : &unknown, found, key.low);
    known = run;
  }
  if (!found) return (KeptBatches){0};
  found->is_used = true;
  return (KeptBatches){&found->image, known};
}
