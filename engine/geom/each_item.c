#include "geom/each_item.h"

#include "base/threads.h"

// Less work than this is done before a thread has started.
enum { LEAST_SHARED_WORK = 300, MOST_IN_CHUNK = 256 };

typedef struct {
  ItemMaker *make;
  void *context;
  size_t count, chunk_size;
  Shapes *all;
  Shapes *chunks[4 * THREADS_MAX]; // By number, modulo the threads' window.
} Making;

static Shapes *make_items(const Making *making, size_t first, size_t end) {
  Shapes *made = shapes_new();
  made->tidy = true;
  for (size_t item = first; item < end && item < making->count; item++) {
    making->make(making->context, (uint32_t)item, made);
    shapes_end_item(made);
  }
  return made;
}

static void make_chunk(void *context, size_t index, int thread) {
  (void)thread;
  Making *making = context;
  making->chunks[index % threads_window()] =
      make_items(making, index * making->chunk_size, (index + 1) * making->chunk_size);
}

static bool add_chunk(void *context, size_t index) {
  const Making *making = context;
  Shapes *chunk = making->chunks[index % threads_window()];
  shapes_add_items(making->all, chunk);
  object_drop(chunk);
  return true;
}

Shapes *shapes_make_each(size_t count, size_t work, ItemMaker *make, void *context) {
  Making making = {make,  context,
                   count, (size_t)clamp((double)count / 16 / threads_count(), 1, MOST_IN_CHUNK),
                   NULL,  {NULL}};
  if (count < 2 || work < LEAST_SHARED_WORK) return make_items(&making, 0, count);
  making.all = make_items(&making, 0, 0);
  threads_for_ordered((count + making.chunk_size - 1) / making.chunk_size, make_chunk, add_chunk,
                      &making);
  return making.all;
}
