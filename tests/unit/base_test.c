#include <setjmp.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#undef fail // The engine has a function of this name.

#include "base/map.h"
#include "base/random.h"
#include "base/sort.h"
#include "base/text.h"
#include "base/threads.h"

#define TEST(name) static void name(__attribute__((unused)) void **state)

TEST(map_keeps_every_key_as_it_grows) {
  Map map = {0};
  assert_int_equal(map_get(&map, 0), NONE);
  for (uint32_t i = 0; i < 5000; i++) assert_int_equal(map_put(&map, map_pair(i, 0), i), NONE);
  assert_int_equal(map_put(&map, UINT64_MAX, 7), NONE);
  assert_int_equal(map_put(&map, UINT64_MAX, 8), 7);
  assert_int_equal(map.count, 5001);
  for (uint32_t i = 0; i < 5000; i++) {
    assert_int_equal(map_get(&map, map_pair(i, 0)), i);
    assert_int_equal(map_get(&map, map_pair(i, 1)), NONE);
  }
  map_free(&map);
}

TEST(sort_is_ascending_and_stable) {
  static uint64_t keys[3000], original[3000];
  Random random = random_from(1);
  for (size_t count = 0; count <= 3000; count = count * 3 + 1) {
    for (size_t i = 0; i < count; i++)
      keys[i] = original[i] = random_scramble(random_below(&random, 40));
    uint32_t *order = sort_order(keys, count);
    for (size_t i = 1; i < count; i++) {
      uint64_t before = original[order[i - 1]], after = original[order[i]];
      assert_true(before < after || (before == after && order[i - 1] < order[i]));
    }
    memory_free(order);
  }
}

TEST(sort_keys_follow_their_numbers) {
  const double rising[] = {-INFINITY, -2, -1e-300, 0, 1e-300, 1, 1e300, INFINITY, NAN};
  for (size_t i = 1; i < sizeof rising / sizeof *rising; i++)
    assert_true(sort_key(rising[i - 1]) < sort_key(rising[i]));
  assert_int_equal(sort_key(-0.0), sort_key(0));
  assert_true(sort_key(-NAN) > sort_key(INFINITY));
}

TEST(sincos_gives_the_bits_of_sin_and_cos_whatever_came_before) {
  Random random = random_from(1);
  for (int i = 0; i < 20000; i++) {
    // Zero comes first, since an empty slot looks like its own. The rest repeat and collide.
    double angle = i < 2 ? (i ? -0.0 : 0.0) : (double)random_below(&random, 1000) / 7 - 70;
    double both[2], apart[] = {sin(angle), cos(angle)};
    sincos(angle, &both[0], &both[1]);
    assert_memory_equal(both, apart, sizeof both);
  }
}

static uint64_t rotate(uint64_t bits, int by) {
  return bits << by | bits >> (64 - by);
}

TEST(random_is_xoshiro256_starstar_seeded_by_splitmix64) {
  Random random = {{1, 2, 3, 4}};
  const uint64_t known[] = {11520, 0, 1509978240, 1215971899390074240};
  for (size_t i = 0; i < 4; i++) assert_int_equal(random_bits(&random), known[i]);
  random = random_from(0);
  assert_int_equal(random.state[0], 0xe220a8397b1dcdaf);
  assert_int_equal(random.state[1], 0x6e789e6aa1b965f4);
  for (int i = 0; i < 1000; i++) {
    Random old = random;
    const uint64_t *s = old.state;
    const uint64_t next[] = {s[0] ^ s[3] ^ s[1], s[1] ^ s[2] ^ s[0], s[2] ^ s[0] ^ s[1] << 17,
                             rotate(s[3] ^ s[1], 45)};
    assert_int_equal(random_bits(&random), rotate(s[1] * 5, 7) * 9);
    assert_memory_equal(random.state, next, sizeof next);
  }
}

enum { TASKS = 2000 };

// cmocka's checks are not safe on other threads, so these count their faults.
typedef struct {
  atomic_int runs[TASKS], faults;
  atomic_size_t delivered;
  size_t stop_at;
} Work;

static void run(void *context, size_t index, int thread) {
  Work *work = context;
  work->faults += thread >= threads_count() || index >= work->delivered + threads_window();
  work->runs[index]++;
}

static bool deliver(void *context, size_t index) {
  Work *work = context;
  work->faults += index != work->delivered || work->runs[index] != 1;
  work->delivered++;
  return index != work->stop_at;
}

TEST(threads_deliver_in_order_until_refused) {
  for (int threads = 1; threads <= 7; threads += 3) {
    threads_set_count(threads);
    Work whole = {.stop_at = TASKS}, cut = {.stop_at = 99};
    assert_true(threads_for_ordered(TASKS, run, deliver, &whole));
    assert_false(threads_for_ordered(TASKS, run, deliver, &cut));
    assert_int_equal(whole.delivered, TASKS);
    assert_int_equal(cut.delivered, 100);
    assert_int_equal(whole.faults + cut.faults, 0);
  }
}

static void check_decoding(const char *bytes, size_t size, const char *wanted) {
  Text text = {0};
  text_add(&text, bytes, size);
  assert_int_equal(text_decode(&text), wanted != NULL);
  if (wanted) {
    assert_string_equal(text.at, wanted);
    assert_int_equal(text.count, strlen(wanted));
  }
  memory_free(text.at);
}

#define DECODES(bytes, wanted) check_decoding(bytes, sizeof(bytes) - 1, wanted)

TEST(text_is_decoded_however_it_was_saved) {
  DECODES("", "");
  DECODES("\xef\xbb\xbfx\r\ny\rz\n", "x\ny\nz\n");
  DECODES("\xff\xfe\xe9\0\r\0\n\0", "é\n");
  DECODES("\xfe\xff\0\xe9\0x", "éx");
  DECODES("\xff\xfe\0\0\xe9\0\0\0", "é");
  DECODES("\x80 \xe9", "€ é");
  DECODES("\x89PNG\r\n\x1a\n\0\0\0\r", NULL);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(map_keeps_every_key_as_it_grows),
      cmocka_unit_test(sort_is_ascending_and_stable),
      cmocka_unit_test(sort_keys_follow_their_numbers),
      cmocka_unit_test(sincos_gives_the_bits_of_sin_and_cos_whatever_came_before),
      cmocka_unit_test(random_is_xoshiro256_starstar_seeded_by_splitmix64),
      cmocka_unit_test(threads_deliver_in_order_until_refused),
      cmocka_unit_test(text_is_decoded_however_it_was_saved),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
