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
  uint64_t *in_use; // A bit for each square, with which a search skips the empty ones.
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
  size_t left, right, top, bottom;
  size_t row, col;  // The first of the next squares to look at.
  size_t base;      // The square that the lowest bit of `waiting` stands for.
  uint64_t waiting; // Squares in use whose lists are yet to be read.
  uint32_t entry;
} BucketSearch;

static inline size_t buckets_square(const Buckets *buckets, double offset, size_t count) {
  return (size_t)(int64_t)clamp(offset / buckets->pitch, 0, (double)(int64_t)count - 1);
}

static inline BucketSearch buckets_search(const Buckets *buckets, Box box) {
  size_t left = buckets_square(buckets, box.left - buckets->box.left, buckets->cols),
         top = buckets_square(buckets, box.top - buckets->box.top, buckets->rows);
  return (BucketSearch){buckets,
                        left,
                        buckets_square(buckets, box.right - buckets->box.left, buckets->cols),
                        top,
                        buckets_square(buckets, box.bottom - buckets->box.top, buckets->rows),
                        .row = top,
                        .col = left,
                        .entry = NONE};
}

// Another id from the squares that the box touches, or NONE. One may come more than once.
static inline uint32_t buckets_next(BucketSearch *search) {
  const Buckets *buckets = search->buckets;
  if (search->entry == NONE) {
    while (!search->waiting) {
      if (search->row > search->bottom) return NONE;
      search->base = search->row * buckets->cols + search->col;
      size_t shift = search->base % 64, run = search->right + 1 - search->col;
      if (run > 64 - shift) run = 64 - shift;
      search->waiting = buckets->in_use[search->base / 64] >> shift & UINT64_MAX >> (64 - run);
      search->col += run;
      if (search->col > search->right) search->col = search->left, search->row++;
    }
    search->entry = buckets->heads[search->base + (size_t)__builtin_ctzll(search->waiting)];
    search->waiting &= search->waiting - 1;
  }
  BucketEntry entry = buckets->entries.at[search->entry];
  search->entry = entry.next;
  return entry.id;
}
