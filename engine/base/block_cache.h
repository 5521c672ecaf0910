// The blocks of an endless image, each made when it is first read and forgotten when it has long
// gone unread. Any thread may read. A block depends on its place alone, so what is kept never
// shows.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct BlockCache BlockCache;

// Fills in a block, which is aligned to 16 bytes.
typedef void BlockMaker(const void *owner, int64_t col, int64_t row, void *block);

BlockCache *block_cache_new(size_t block_size, size_t capacity, BlockMaker *make,
                            const void *owner);
void block_cache_free(BlockCache *cache);

// Forgets every block. Any thread may call it at any time. A block that a thread holds is freed
// when that thread lets go of it, which block_cache_at does on its next call.
void block_cache_clear(BlockCache *cache);

// For reading small blocks a point at a time. Each thread holds on to about a thousand that it has
// read, beyond the capacity, and finds those without a lock. The block lasts until this thread next
// asks this cache.
const void *block_cache_at(BlockCache *cache, int64_t col, int64_t row);

typedef struct {
  int64_t col, row;
  const void *block;
} HeldBlock;

// Holds up to four blocks that meet at a corner. Set only `cache` at first.
typedef struct {
  BlockCache *cache;
  HeldBlock held[4];
} BlockReader;

void block_reader_fetch(BlockReader *reader, size_t slot, int64_t col, int64_t row);
void block_reader_close(BlockReader *reader);

// The block lasts until one is read that is not its neighbour.
static inline const void *block_read(BlockReader *reader, int64_t col, int64_t row) {
  size_t slot = (size_t)((col & 1) + 2 * (row & 1));
  if (!reader->held[slot].block || reader->held[slot].col != col || reader->held[slot].row != row)
    block_reader_fetch(reader, slot, col, row);
  return reader->held[slot].block;
}
