// The cache of blocks, read by points and cleared.
#include <setjmp.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stddef.h>

#include "base/block_cache.h"
#include "base/memory.h"
#include "base/random.h"
#include "base/threads.h"

// Last, since it defines `fail` anew.
#include <cmocka.h>

static atomic_int made, wrong;

static void make_block(const void *owner, int64_t col, int64_t row, void *block) {
  (void)owner;
  made++;
  *(int64_t *)block = 1000 * row + col;
}

static void read_square(BlockCache *cache, int side) {
  for (int row = -side / 2; row < side / 2; row++)
    for (int col = -side / 2; col < side / 2; col++)
      assert_int_equal(*(const int64_t *)block_cache_at(cache, col, row), 1000 * row + col);
}

static void blocks_are_made_once_until_cleared(void **state) {
  (void)state;
  size_t before = memory_in_use();
  BlockCache *cache = block_cache_new(sizeof(int64_t), 10000, make_block, NULL);
  made = 0;
  read_square(cache, 100);
  read_square(cache, 100);
  assert_int_equal(made, 10000);
  block_cache_clear(cache);
  read_square(cache, 100);
  assert_int_equal(made, 20000);
  block_cache_free(cache);
  assert_int_equal(memory_in_use(), before);
}

static void read_and_clear(void *cache, size_t task, int thread) {
  (void)thread;
  Random random = random_from(task);
  BlockReader reader = {.cache = cache};
  for (int i = 0; i < 5000; i++) {
    int64_t col = (int64_t)random_below(&random, 40), row = (int64_t)random_below(&random, 40);
    const int64_t *block = i % 2 ? block_cache_at(cache, col, row) : block_read(&reader, col, row);
    if (!random_below(&random, 300)) block_cache_clear(cache);
    wrong += *block != 1000 * row + col;
  }
  block_reader_close(&reader);
}

static void held_blocks_outlast_clearing_by_any_thread(void **state) {
  (void)state;
  size_t before = memory_in_use();
  BlockCache *cache = block_cache_new(sizeof(int64_t), 200, make_block, NULL);
  threads_set_count(4);
  threads_for(16, read_and_clear, cache);
  block_cache_free(cache);
  assert_int_equal(wrong, 0);
  assert_int_equal(memory_in_use(), before);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(blocks_are_made_once_until_cleared),
      cmocka_unit_test(held_blocks_outlast_clearing_by_any_thread),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
