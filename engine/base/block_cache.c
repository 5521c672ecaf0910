#include "base/block_cache.h"

#include <pthread.h>
#include <stdatomic.h>

#include "base/array.h"
#include "base/random.h"

typedef struct Entry {
  int64_t col, row;
  struct Entry *next;          // In its bucket.
  struct Entry *older, *newer; // In a ring, by their last reading.
  atomic_int holders;
  pthread_mutex_t making;
  _Alignas(16) uint8_t block[];
} Entry;

struct BlockCache {
  size_t block_size, capacity, count;
  BlockMaker *make;
  const void *owner;
  pthread_mutex_t lock;
  Entry **buckets; // As many as its capacity.
  Entry *ring;     // Stands between the newest and the oldest.
};

BlockCache *block_cache_new(size_t block_size, size_t capacity, BlockMaker *make,
                            const void *owner) {
  BlockCache *cache = NEW(BlockCache, 1);
  *cache = (BlockCache){
      block_size,   capacity, 0, make, owner, PTHREAD_MUTEX_INITIALIZER, NEW(Entry *, capacity),
      NEW(Entry, 1)};
  cache->ring->older = cache->ring->newer = cache->ring;
  return cache;
}

static void release(Entry *entry) {
  if (--entry->holders) return;
  pthread_mutex_destroy(&entry->making);
  memory_free(entry);
}

void block_cache_free(BlockCache *cache) {
  if (!cache) return;
  for (Entry *entry = cache->ring->newer, *next = NULL; entry != cache->ring; entry = next) {
    next = entry->newer;
    release(entry);
  }
  memory_free(cache->ring);
  memory_free((void *)cache->buckets);
  memory_free(cache);
}

// The link that leads to that block, or that ends its bucket.
static Entry **link_to(const BlockCache *cache, int64_t col, int64_t row) {
  Entry **link = &cache->buckets[random_scramble(random_scramble((uint64_t)col) + (uint64_t)row) %
                                 cache->capacity];
  while (*link && ((*link)->col != col || (*link)->row != row)) link = &(*link)->next;
  return link;
}

static void leave_ring(const Entry *entry) {
  entry->older->newer = entry->newer;
  entry->newer->older = entry->older;
}

static void forget_oldest(BlockCache *cache) {
  Entry *oldest = cache->ring->newer;
  *link_to(cache, oldest->col, oldest->row) = oldest->next;
  leave_ring(oldest);
  release(oldest);
  cache->count--;
}

static Entry *hold(BlockCache *cache, int64_t col, int64_t row) {
  pthread_mutex_lock(&cache->lock);
  Entry *entry = *link_to(cache, col, row);
  bool is_new = !entry;
  if (is_new) {
    if (cache->count == cache->capacity) forget_oldest(cache);
    entry = memory_resize(NULL, 1, sizeof(Entry) + cache->block_size);
    *entry = (Entry){.col = col, .row = row, .holders = 1, .making = PTHREAD_MUTEX_INITIALIZER};
    pthread_mutex_lock(&entry->making);
    *link_to(cache, col, row) = entry;
    cache->count++;
  } else {
    leave_ring(entry);
  }
  entry->older = cache->ring->older;
  entry->newer = cache->ring;
  entry->older->newer = cache->ring->older = entry;
  entry->holders++;
  pthread_mutex_unlock(&cache->lock);
  if (is_new)
    cache->make(cache->owner, col, row, entry->block);
  else
    pthread_mutex_lock(&entry->making);
  pthread_mutex_unlock(&entry->making);
  return entry;
}

static void let_go(const void *block) {
  if (block) release((Entry *)((const uint8_t *)block - offsetof(Entry, block)));
}

void block_reader_fetch(BlockReader *reader, size_t slot, int64_t col, int64_t row) {
  let_go(reader->held[slot].block);
  reader->held[slot].col = col;
  reader->held[slot].row = row;
  reader->held[slot].block = hold(reader->cache, col, row)->block;
}

void block_reader_close(BlockReader *reader) {
  for (size_t slot = 0; slot < COUNT_OF(reader->held); slot++) let_go(reader->held[slot].block);
}
