// Tiles that have been drawn, kept for whatever draws the same again: the next output of a run, or
// the next picture after an edit. The oldest make way for the newest.
//
// Any thread may use it, and so may forks of the process that made it. It takes no lock, since a
// fork can be killed at any moment. Instead a tile is read back only if its checksum still holds.
#pragma once

#include "render/device.h"

TileCache *tile_cache_new(size_t bytes);
void tile_cache_free(TileCache *cache);

// A read-only cache gives tiles but stores none. That suits a picture's second output: if it is
// larger than the cache, storing would push out each tile just before it is needed.
void tile_cache_set_read_only(TileCache *cache, bool is_read_only);

// Where a tile's pixels lie in memory. Both lengths are in bytes.
typedef struct {
  void *first;
  size_t length, stride;
  int count;
} TileRows;

// Returns false if it does not have the tile.
bool tile_cache_read(const TileCache *cache, Hash key, TileRows rows);
void tile_cache_write(TileCache *cache, Hash key, TileRows rows);
