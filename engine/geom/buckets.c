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
  return made;
}

void buckets_free(Buckets *buckets) {
  memory_free(buckets->heads);
  array_free(&buckets->entries);
}

static size_t square_of(const Buckets *buckets, double offset, size_t count) {
  return (size_t)clamp(offset / buckets->pitch, 0, (double)count - 1);
}

BucketSearch buckets_search(const Buckets *buckets, Box box) {
  size_t left = square_of(buckets, box.left - buckets->box.left, buckets->cols),
         top = square_of(buckets, box.top - buckets->box.top, buckets->rows);
  return (BucketSearch){buckets,
                        left,
                        square_of(buckets, box.right - buckets->box.left, buckets->cols),
                        square_of(buckets, box.bottom - buckets->box.top, buckets->rows),
                        left,
                        top,
                        buckets->heads[top * buckets->cols + left]};
}

void buckets_add(Buckets *buckets, Box box, uint32_t id) {
  BucketSearch span = buckets_search(buckets, box);
  for (size_t row = span.row; row <= span.bottom; row++)
    for (size_t col = span.left; col <= span.right; col++) {
      uint32_t *head = &buckets->heads[row * buckets->cols + col];
      array_push(&buckets->entries, (BucketEntry){id, *head});
      *head = (uint32_t)buckets->entries.count - 1;
    }
}

void buckets_undo(Buckets *buckets, Vec point) {
  BucketSearch at = buckets_search(buckets, box_at(point));
  buckets->heads[at.row * buckets->cols + at.col] =
      buckets->entries.at[--buckets->entries.count].next;
}
