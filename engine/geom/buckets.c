#include "geom/buckets.h"

Buckets buckets_new(Box box, double pitch, double most) {
  Buckets made = {
      box,
      greater(greater(pitch, box_size(box) / most), sqrt(box_width(box) * box_height(box) / most)),
      .cols = 0};
  made.cols = (size_t)(box_width(box) / made.pitch) + 1;
  made.rows = (size_t)(box_height(box) / made.pitch) + 1;
  made.heads =
      memset(NEW(uint32_t, made.cols * made.rows), 0xff, made.cols * made.rows * sizeof(uint32_t));
  made.in_use = NEW(uint64_t, made.cols * made.rows / 64 + 1);
  return made;
}

void buckets_free(Buckets *buckets) {
  memory_free(buckets->heads);
  memory_free(buckets->in_use);
  array_free(&buckets->entries);
}

void buckets_add(Buckets *buckets, Box box, uint32_t id) {
  BucketSearch span = buckets_search(buckets, box);
  for (size_t row = span.top; row <= span.bottom; row++)
    for (size_t col = span.left; col <= span.right; col++) {
      size_t square = row * buckets->cols + col;
      array_push(&buckets->entries, (BucketEntry){id, buckets->heads[square]});
      buckets->heads[square] = (uint32_t)buckets->entries.count - 1;
      buckets->in_use[square / 64] |= 1ULL << square % 64;
    }
}

void buckets_undo(Buckets *buckets, Vec point) {
  BucketSearch at = buckets_search(buckets, box_at(point));
  size_t square = at.top * buckets->cols + at.left;
  buckets->heads[square] = buckets->entries.at[--buckets->entries.count].next;
  if (buckets->heads[square] == NONE) buckets->in_use[square / 64] &= ~(1ULL << square % 64);
}
