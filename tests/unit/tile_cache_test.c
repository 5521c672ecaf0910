// The cache of tiles gives back what it was given, or nothing.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/random.h"
#include "render/raster/tile_cache.h"

// Last, since it defines `fail` anew.
#include <cmocka.h>

enum { SIDE = 16, STRIDE = 20, TILE_BYTES = SIDE * SIDE };

static Hash key_of(int tile) {
  Hash key = {0};
  HASH_NUMBERS(&key, tile);
  return key;
}

static uint8_t pixel_at(int tile, int at) {
  return (uint8_t)random_scramble((uint64_t)tile * 1000 + (uint64_t)at);
}

static void write_tile(TileCache *cache, int tile) {
  uint8_t pixels[SIDE * STRIDE];
  for (int at = 0; at < SIDE * STRIDE; at++) pixels[at] = pixel_at(tile, at);
  tile_cache_write(cache, key_of(tile), (TileRows){pixels, SIDE, STRIDE, SIDE});
}

static bool has_tile(const TileCache *cache, int tile) {
  uint8_t pixels[SIDE * STRIDE] = {0};
  bool found = tile_cache_read(cache, key_of(tile), (TileRows){pixels, SIDE, STRIDE, SIDE});
  for (int at = 0; at < SIDE * STRIDE; at++)
    assert_int_equal(pixels[at], found && at % STRIDE < SIDE ? pixel_at(tile, at) : 0);
  return found;
}

static void the_oldest_make_way(void **state) {
  (void)state;
  TileCache *cache = tile_cache_new((size_t)10 * TILE_BYTES);
  for (int tile = 0; tile < 25; tile++) write_tile(cache, tile);
  for (int tile = 0; tile < 30; tile++)
    assert_int_equal(has_tile(cache, tile), tile >= 15 && tile < 25);
  tile_cache_set_read_only(cache, true);
  write_tile(cache, 99);
  assert_true(has_tile(cache, 15) && !has_tile(cache, 99));
  tile_cache_free(cache);
}

static void a_fork_leaves_its_tiles(void **state) {
  (void)state;
  TileCache *cache = tile_cache_new((size_t)10 * TILE_BYTES);
  if (!fork()) {
    write_tile(cache, 7);
    _exit(0);
  }
  wait(NULL);
  assert_true(has_tile(cache, 7));
  tile_cache_free(cache);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_oldest_make_way),
      cmocka_unit_test(a_fork_leaves_its_tiles),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
