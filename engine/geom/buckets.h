// A uniform grid over a box, with a list of ids in each square, for finding what is near a point.
#pragma once

#include "geom/vec.h"

typedef struct {
  uint32_t id, next;
} BucketEntry;

typedef struct {
  Box box;
  double pitch;
  size_t cols, rows;
  uint32_t *heads;
  ARRAY(BucketEntry) entries;
} Buckets;

// The squares are at least `pitch` wide, and no more than about `most`.
Buckets buckets_new(Box box, double pitch, double most);
void buckets_free(Buckets *buckets);

// Lists the id in each square that the box touches.
void buckets_add(Buckets *buckets, Box box, uint32_t id);

// Takes back the last entry, which was added at this point.
void buckets_undo(Buckets *buckets, Vec point);

typedef struct {
  const Buckets *buckets;
  size_t left, right, bottom, col, row;
  uint32_t entry;
} BucketSearch;

BucketSearch buckets_search(const Buckets *buckets, Box box);

// Another id from the squares that the box touches, or NONE. One may come more than once.
static inline uint32_t buckets_next(BucketSearch *search) {
  const Buckets *buckets = search->buckets;
  while (search->entry == NONE) {
    if (search->col++ == search->right) {
      if (search->row++ == search->bottom) return NONE;
      search->col = search->left;
    }
    search->entry = buckets->heads[search->row * buckets->cols + search->col];
  }
  BucketEntry entry = buckets->entries.at[search->entry];
  search->entry = entry.next;
  return entry.id;
}
