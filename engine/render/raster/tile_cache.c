#include "render/raster/tile_cache.h"

#include <stdatomic.h>
#include <sys/mman.h>
#include <unistd.h>

#include "os/memfile.h"

enum { SLOTS = 1 << 16 };

// It lies in memory that forks share. The tiles follow each other round a file, as in a ring.
struct TileCache {
  int file;
  size_t capacity;
  bool is_read_only;
  _Atomic uint64_t written;
  struct {
    uint64_t key, offset, checksum;
  } slots[SLOTS];
};

TileCache *tile_cache_new(size_t bytes) {
  TileCache *cache =
      mmap(NULL, sizeof *cache, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (cache == MAP_FAILED) memory_exhausted();
  cache->file = memfile_new();
  cache->capacity = bytes;
  return cache;
}

void tile_cache_free(TileCache *cache) {
  if (!cache) return;
  close(cache->file);
  munmap(cache, sizeof *cache);
}

void tile_cache_set_read_only(TileCache *cache, bool is_read_only) {
  cache->is_read_only = is_read_only;
}

static char *row_at(TileRows rows, int row) {
  return (char *)rows.first + (size_t)row * rows.stride;
}

static uint64_t checksum(Hash key, const char *bytes, size_t size) {
  hash_bytes(&key, bytes, size);
  return key.low;
}

bool tile_cache_read(const TileCache *cache, Hash key, TileRows rows) {
  size_t slot = key.low % SLOTS, size = rows.length * (size_t)rows.count;
  if (cache->slots[slot].key != key.high) return false;
  char *bytes = memory_resize(NULL, size, 1);
  bool is_whole =
      pread(cache->file, bytes, size, (off_t)cache->slots[slot].offset) == (ssize_t)size &&
      checksum(key, bytes, size) == cache->slots[slot].checksum;
  for (int row = 0; is_whole && row < rows.count; row++)
    memcpy(row_at(rows, row), bytes + (size_t)row * rows.length, rows.length);
  memory_free(bytes);
  return is_whole;
}

void tile_cache_write(TileCache *cache, Hash key, TileRows rows) {
  if (cache->is_read_only) return;
  size_t slot = key.low % SLOTS, size = rows.length * (size_t)rows.count;
  char *bytes = memory_resize(NULL, size, 1);
  for (int row = 0; row < rows.count; row++)
    memcpy(bytes + (size_t)row * rows.length, row_at(rows, row), rows.length);
  uint64_t offset = atomic_fetch_add(&cache->written, size) % cache->capacity;
  if (pwrite(cache->file, bytes, size, (off_t)offset) == (ssize_t)size) {
    cache->slots[slot].offset = offset;
    cache->slots[slot].checksum = checksum(key, bytes, size);
    cache->slots[slot].key = key.high;
  }
  memory_free(bytes);
}
