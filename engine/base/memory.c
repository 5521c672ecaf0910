#include "base/memory.h"

#include <stdatomic.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "os/system.h"

static atomic_size_t in_use;
static size_t limit = SIZE_MAX / 2;

size_t memory_in_use(void) {
  return atomic_load_explicit(&in_use, memory_order_relaxed);
}

void memory_set_limit(size_t bytes) {
  limit = bytes;
}

bool memory_allows(size_t bytes) {
  return bytes <= limit && memory_in_use() <= limit - bytes;
}

void memory_exhausted(void) {
  give_up("out of memory: the limit is %zu MB; make less, or raise it with --memory", limit >> 20);
}

static size_t bytes_for(size_t count, size_t size, size_t replaced) {
  size_t bytes = 0;
  if (__builtin_mul_overflow(count, size, &bytes)) memory_exhausted();
  if (bytes > replaced && !memory_allows(bytes - replaced)) memory_exhausted();
  return bytes ? bytes : 1;
}

static void *counted(void *block, size_t replaced) {
  if (!block) memory_exhausted();
  size_t size = os_block_size(block);
  // Large tables are read at random, and large pages make that, and their first use, much quicker.
  if (size >= 4 << 20) os_prefer_large_pages(block, size);
  atomic_fetch_add_explicit(&in_use, size - replaced, memory_order_relaxed);
  return block;
}

void *memory_new(size_t count, size_t size) {
  return counted(calloc(1, bytes_for(count, size, 0)), 0);
}

void *memory_resize(void *block, size_t count, size_t size) {
  size_t replaced = os_block_size(block);
  return counted(realloc(block, bytes_for(count, size, replaced)), replaced);
}

void *memory_copy(const void *block, size_t count, size_t size) {
  void *copy = memory_resize(NULL, count, size);
  if (count) memcpy(copy, block, count * size);
  return copy;
}

void memory_free(void *block) {
  if (!block) return;
  atomic_fetch_sub_explicit(&in_use, os_block_size(block), memory_order_relaxed);
  free(block);
}
