#include "crack/grid.h"

Grid grid_new(Box bounds, double pitch) {
  return (Grid){.bounds = box_grown(bounds, pitch), .pitch = pitch};
}

void grid_free(Grid *grid) {
  map_free(&grid->blocks);
  array_free(&grid->heads);
  array_free(&grid->buckets);
}

static uint32_t *head_of(Grid *grid, uint32_t x, uint32_t y) {
  uint32_t block = map_get(&grid->blocks, grid_block_key(x, y));
  if (block == NONE) {
    map_put(&grid->blocks, grid_block_key(x, y), block = (uint32_t)grid->heads.count);
    for (int i = 0; i < GRID_BLOCK_SIDE * GRID_BLOCK_SIDE; i++) array_push(&grid->heads, NONE);
  }
  return &grid->heads.at[block + grid_place_in_block(x, y)];
}

// The square's latest bucket, with the segment as its last.
static GridBucket *bucket_ending_in(Grid *grid, uint32_t x, uint32_t y, uint32_t segment) {
  uint32_t *head = head_of(grid, x, y);
  bool has_room = false;
  if (*head != NONE) {
    GridBucket *latest = &grid->buckets.at[*head];
    if (latest->segments[latest->count - 1] == segment) return latest;
    has_room = latest->count < GRID_BUCKET_SIZE;
  }
  if (!has_room) {
    array_push(&grid->buckets, (GridBucket){.older = *head});
    *head = (uint32_t)grid->buckets.count - 1;
  }
  GridBucket *bucket = &grid->buckets.at[*head];
  bucket->segments[bucket->count++] = segment;
  return bucket;
}

void grid_add(Grid *grid, Box box, uint32_t segment) {
  GridSpan span = grid_span(grid, box);
  for (uint32_t y = span.top / GRID_SLICES; y <= span.bottom / GRID_SLICES; y++)
    for (uint32_t x = span.left / GRID_SLICES; x <= span.right / GRID_SLICES; x++) {
      GridBucket *bucket = bucket_ending_in(grid, x, y, segment);
      uint32_t shift = 8 * (bucket->count - 1);
      bucket->columns |= grid_slices(x, span.left, span.right) << shift;
      bucket->rows |= grid_slices(y, span.top, span.bottom) << shift;
    }
}

size_t grid_crowding(const Grid *grid, Vec point, size_t most) {
  GridSpan span = grid_span(grid, box_at(point));
  size_t count = 0;
  for (uint32_t at = grid_latest_bucket(grid, span.left / GRID_SLICES, span.top / GRID_SLICES);
       at != NONE && count < most; at = grid->buckets.at[at].older)
    count += grid->buckets.at[at].count;
  return count < most ? count : most;
}
