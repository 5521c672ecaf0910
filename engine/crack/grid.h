// A graph's segments by where they lie: a grid of squares in blocks, of which only those in use
// exist.
//
// A search waits for memory more than it computes. So a square keeps its segments side by side,
// each with the slices of the square that it spans, and most are ruled out without being read.
#pragma once

#include "base/map.h"
#include "geom/vec.h"

enum { GRID_BLOCK_SIDE = 8, GRID_SLICES = 8, GRID_BUCKET_SIZE = 8 };

typedef struct {
  uint64_t columns, rows; // A byte for each segment, with a bit for each slice.
  uint32_t count, older;  // `older` is the square's full bucket before this one, or NONE.
  uint32_t segments[GRID_BUCKET_SIZE];
} GridBucket;

typedef struct {
  Box bounds;
  double pitch;
  Map blocks;
  Indices heads; // For each square, its latest bucket.
  ARRAY(GridBucket) buckets;
} Grid;

Grid grid_new(Box bounds, double pitch);
void grid_free(Grid *grid);

// Records that the segment passes through the box. All of one segment's boxes come together.
void grid_add(Grid *grid, Box box, uint32_t segment);

// How many segments pass through the square at the point, up to `most`.
size_t grid_crowding(const Grid *grid, Vec point, size_t most);

// The slices that a box touches, counted from the grid's corner.
typedef struct {
  uint32_t left, top, right, bottom;
} GridSpan;

static inline GridSpan grid_span(const Grid *grid, Box box) {
  Box bounds = grid->bounds;
  double scale = GRID_SLICES / grid->pitch, width = box_width(bounds), height = box_height(bounds);
  return (GridSpan){(uint32_t)(clamp(box.left - bounds.left, 0, width) * scale),
                    (uint32_t)(clamp(box.top - bounds.top, 0, height) * scale),
                    (uint32_t)(clamp(box.right - bounds.left, 0, width) * scale),
                    (uint32_t)(clamp(box.bottom - bounds.top, 0, height) * scale)};
}

// A bit for each slice of a square that lies from `first` to `last`.
static inline uint64_t grid_slices(uint32_t square, uint32_t first, uint32_t last) {
  uint32_t low = square == first / GRID_SLICES ? first % GRID_SLICES : 0;
  uint32_t high = square == last / GRID_SLICES ? last % GRID_SLICES : GRID_SLICES - 1;
  return (2U << high) - (1U << low);
}

static inline uint64_t grid_block_key(uint32_t x, uint32_t y) {
  return map_pair(x / GRID_BLOCK_SIDE, y / GRID_BLOCK_SIDE);
}

static inline uint32_t grid_place_in_block(uint32_t x, uint32_t y) {
  return y % GRID_BLOCK_SIDE * GRID_BLOCK_SIDE + x % GRID_BLOCK_SIDE;
}

static inline uint32_t grid_latest_bucket(const Grid *grid, uint32_t x, uint32_t y) {
  uint32_t block = map_get(&grid->blocks, grid_block_key(x, y));
  return block == NONE ? NONE : grid->heads.at[block + grid_place_in_block(x, y)];
}

// Sets the top bit of each byte that shares a bit with `slices`, and clears all others.
static inline uint64_t grid_bytes_sharing(uint64_t bytes, uint64_t slices) {
  const uint64_t each = 0x0101010101010101, shared = bytes & slices * each;
  return (((shared & 0x7f * each) + 0x7f * each) | shared) & 0x80 * each;
}

// Returns true to end the search.
typedef bool GridVisitor(uint32_t segment, void *context);

// Visits the segments that may touch a box, some of them more than once, and says whether the
// visitor ended the search. The order decides ties, so it is part of what a seed draws.
static inline __attribute__((always_inline)) bool grid_visit(const Grid *grid, Box box,
                                                             GridVisitor *visit, void *context) {
  GridSpan span = grid_span(grid, box);
  for (uint32_t y = span.top / GRID_SLICES; y <= span.bottom / GRID_SLICES; y++)
    for (uint32_t x = span.left / GRID_SLICES; x <= span.right / GRID_SLICES; x++)
      for (uint32_t at = grid_latest_bucket(grid, x, y); at != NONE;) {
        const GridBucket *bucket = &grid->buckets.at[at];
        uint64_t near = grid_bytes_sharing(bucket->columns, grid_slices(x, span.left, span.right)) &
                        grid_bytes_sharing(bucket->rows, grid_slices(y, span.top, span.bottom));
        while (near) {
          int latest = 63 - __builtin_clzll(near);
          if (visit(bucket->segments[latest / 8], context)) return true;
          near ^= 1ULL << latest;
        }
        at = bucket->older;
      }
  return false;
}
