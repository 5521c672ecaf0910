#include "base/block_cache.h"

#include <pthread.h>
#include <stdatomic.h>

#include "base/array.h"
#include "base/random.h"
#include "base/threads.h"

enum { FIRST_BUCKETS = 64, RECENT_SIDE = 32 };

typedef struct Entry {
  int64_t col, row;
  struct Entry *next;          // In its bucket.
  struct Entry *older, *newer; // In a ring, by their last reading.
  atomic_int holders;
  pthread_mutex_t making;
  _Alignas(16) uint8_t block[];
} Entry;

// The blocks that one thread holds for block_cache_at, by their places modulo RECENT_SIDE.
typedef struct {
  unsigned clearings; // The cache's, when they were taken.
  HeldBlock held[RECENT_SIDE * RECENT_SIDE];
} Recent;

struct BlockCache {
  size_t block_size, capacity, count;
  BlockMaker *make;
  const void *owner;
  pthread_mutex_t lock;
  Entry **buckets;
  size_t bucket_count; // A power of two, and at least `count`.
  Entry *ring;         // Stands between the newest and the oldest.
  atomic_uint clearings;
  Recent *recent[THREADS_MAX];
};

BlockCache *block_cache_new(size_t block_size, size_t capacity, BlockMaker *make,
                            const void *owner) {
  BlockCache *cache = NEW(BlockCache, 1);
  *cache = (BlockCache){.block_size = block_size,
                        .capacity = capacity,
                        .make = make,
                        .owner = owner,
                        .lock = PTHREAD_MUTEX_INITIALIZER,
                        .buckets = NEW(Entry *, FIRST_BUCKETS),
                        .bucket_count = FIRST_BUCKETS,
                        .ring = NEW(Entry, 1)};
  cache->ring->older = cache->ring->newer = cache->ring;
  return cache;
}

static void release(Entry *entry) {
  if (--entry->holders) return;
  pthread_mutex_destroy(&entry->making);
  memory_free(entry);
}

static void let_go(HeldBlock *held, size_t count) {
  for (size_t i = 0; i < count; i++) {
    if (held[i].block) release((Entry *)((const uint8_t *)held[i].block - offsetof(Entry, block)));
    held[i].block = NULL;
  }
}

void block_cache_clear(BlockCache *cache) {
  pthread_mutex_lock(&cache->lock);
  for (Entry *entry = cache->ring->newer, *next = NULL; entry != cache->ring; entry = next) {
    next = entry->newer;
    release(entry);
  }
  cache->ring->older = cache->ring->newer = cache->ring;
  memset((void *)cache->buckets, 0, cache->bucket_count * sizeof(Entry *));
  cache->count = 0;
  cache->clearings++;
  pthread_mutex_unlock(&cache->lock);
}

void block_cache_free(BlockCache *cache) {
  if (!cache) return;
  block_cache_clear(cache);
  for (int thread = 0; thread < THREADS_MAX; thread++) {
    Recent *recent = cache->recent[thread];
    if (recent) let_go(recent->held, COUNT_OF(recent->held));
    memory_free(recent);
  }
  memory_free(cache->ring);
  memory_free((void *)cache->buckets);
  memory_free(cache);
}

// The link that leads to that block, or that ends its bucket.
static Entry **link_to(const BlockCache *cache, int64_t col, int64_t row) {
  Entry **link = &cache->buckets[random_scramble(random_scramble((uint64_t)col) + (uint64_t)row) &
                                 (cache->bucket_count - 1)];
  while (*link && ((*link)->col != col || (*link)->row != row)) link = &(*link)->next;
  return link;
}

static void double_buckets(BlockCache *cache) {
  memory_free((void *)cache->buckets);
  cache->buckets = NEW(Entry *, cache->bucket_count *= 2);
  for (Entry *entry = cache->ring->newer; entry != cache->ring; entry = entry->newer) {
    entry->next = NULL;
    *link_to(cache, entry->col, entry->row) = entry;
  }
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
    if (cache->count == cache->bucket_count) double_buckets(cache);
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

static void fetch(BlockCache *cache, HeldBlock *held, int64_t col, int64_t row) {
  let_go(held, 1);
  *held = (HeldBlock){col, row, hold(cache, col, row)->block};
}

void block_reader_fetch(BlockReader *reader, size_t slot, int64_t col, int64_t row) {
  fetch(reader->cache, &reader->held[slot], col, row);
}

void block_reader_close(BlockReader *reader) {
  let_go(reader->held, COUNT_OF(reader->held));
}

const void *block_cache_at(BlockCache *cache, int64_t col, int64_t row) {
  Recent **own = &cache->recent[threads_own_number()];
  if (!*own) *own = NEW(Recent, 1);
  Recent *recent = *own;
  if (recent->clearings != cache->clearings) {
    recent->clearings = cache->clearings;
    let_go(recent->held, COUNT_OF(recent->held));
  }
  HeldBlock *held =
      &recent->held[(row & (RECENT_SIDE - 1)) * RECENT_SIDE + (col & (RECENT_SIDE - 1))];
  if (!held->block || held->col != col || held->row != row) fetch(cache, held, col, row);
  return held->block;
}
