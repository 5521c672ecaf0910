#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#undef fail // The engine has a function of this name.

#include <mpfr.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/random.h"
#include "fractal/escape/deep.h"

#define TEST(name) static void name(__attribute__((unused)) void **state)

enum { PIXELS = 1024 }; // Across the frame.

// Each view has a span of 10^-depth. Fewer pixels are sampled where they cost more.
static const struct {
  int depth, samples;
  uint32_t period; // Of a minibrot beside i that is about as wide as the view.
} VIEWS[] = {{14, 200, 21}, {50, 100, 69}, {400, 16, 534}, {1000, 6, 1331}};

typedef struct {
  mpfr_t x, y;
} Big;

static void big_init(Big *a, int depth, double x, double y) {
  mpfr_inits2(depth * 10 / 3 + 200, a->x, a->y, (mpfr_ptr)NULL);
  mpfr_set_d(a->x, x, MPFR_RNDN);
  mpfr_set_d(a->y, y, MPFR_RNDN);
}

static void big_clear(Big *a) {
  mpfr_clears(a->x, a->y, (mpfr_ptr)NULL);
}

static void big_times(Big *a, const Big *b, mpfr_t spare) {
  mpfr_fmms(spare, a->x, b->x, a->y, b->y, MPFR_RNDN);
  mpfr_fmma(a->y, a->x, b->y, a->y, b->x, MPFR_RNDN);
  mpfr_swap(a->x, spare);
}

static void big_subtract(Big *a, const Big *b) {
  mpfr_sub(a->x, a->x, b->x, MPFR_RNDN);
  mpfr_sub(a->y, a->y, b->y, MPFR_RNDN);
}

static void big_step(Big *z, const Big *c, Big *spare) {
  mpfr_add(spare->x, z->x, z->y, MPFR_RNDN);
  mpfr_sub(spare->y, z->x, z->y, MPFR_RNDN);
  mpfr_mul(z->y, z->x, z->y, MPFR_RNDN);
  mpfr_mul_2ui(z->y, z->y, 1, MPFR_RNDN);
  mpfr_add(z->y, z->y, c->y, MPFR_RNDN);
  mpfr_mul(z->x, spare->x, spare->y, MPFR_RNDN);
  mpfr_add(z->x, z->x, c->x, MPFR_RNDN);
}

// z after so many steps, and its derivative by c.
static void follow(const Big *c, int depth, uint32_t steps, Big *z, Big *slope) {
  Big spare;
  big_init(&spare, depth, 0, 0);
  big_init(z, depth, 0, 0);
  big_init(slope, depth, 0, 0);
  for (uint32_t n = 0; n < steps; n++) {
    big_times(slope, z, spare.x);
    mpfr_mul_2ui(slope->x, slope->x, 1, MPFR_RNDN);
    mpfr_mul_2ui(slope->y, slope->y, 1, MPFR_RNDN);
    mpfr_add_ui(slope->x, slope->x, 1, MPFR_RNDN);
    big_step(z, c, &spare);
  }
  big_clear(&spare);
}

// Newton's method moves c to where its orbit, after `preperiod` steps, repeats with `period`.
static void settle(Big *c, int depth, uint32_t preperiod, uint32_t period) {
  bool settled = false;
  for (int round = 0; round < 60 && !settled; round++) {
    Big z, slope, early, early_slope;
    follow(c, depth, preperiod + period, &z, &slope);
    follow(c, depth, preperiod, &early, &early_slope);
    big_subtract(&z, &early);
    big_subtract(&slope, &early_slope);
    mpfr_fmma(early.x, slope.x, slope.x, slope.y, slope.y, MPFR_RNDN);
    mpfr_neg(slope.y, slope.y, MPFR_RNDN);
    big_times(&z, &slope, early.y);
    mpfr_div(z.x, z.x, early.x, MPFR_RNDN);
    mpfr_div(z.y, z.y, early.x, MPFR_RNDN);
    big_subtract(c, &z);
    mpfr_hypot(z.x, z.x, z.y, MPFR_RNDN);
    settled = mpfr_cmp_ui_2exp(z.x, 1, -depth * 10 / 3 - 100) < 0;
    big_clear(&z);
    big_clear(&slope);
    big_clear(&early);
    big_clear(&early_slope);
  }
  assert_true(settled);
}

// The first n with |z| > 2 at so many frames' widths from the centre, or 0.
static uint32_t direct_count(const Big *center, int depth, const char *span, Vec offset,
                             uint32_t iterations) {
  Big c, z, spare;
  big_init(&c, depth, offset.x, offset.y);
  big_init(&z, depth, 0, 0);
  big_init(&spare, depth, 0, 0);
  mpfr_set_str(spare.x, span, 10, MPFR_RNDN);
  mpfr_fma(c.x, c.x, spare.x, center->x, MPFR_RNDN);
  mpfr_fma(c.y, c.y, spare.x, center->y, MPFR_RNDN);
  uint32_t count = 0;
  for (uint32_t n = 1; n <= iterations && !count; n++) {
    big_step(&z, &c, &spare);
    if (hypot(mpfr_get_d(z.x, MPFR_RNDN), mpfr_get_d(z.y, MPFR_RNDN)) > 2) count = n;
  }
  big_clear(&c);
  big_clear(&z);
  big_clear(&spare);
  return count;
}

static Field *view(const Big *center, int depth, Measure measure, uint32_t iterations) {
  char *re = NULL, *im = NULL, span[16];
  assert_true(mpfr_asprintf(&re, "%.*Rf", depth + 40, center->x) > 0);
  assert_true(mpfr_asprintf(&im, "%.*Rf", depth + 40, center->y) > 0);
  snprintf(span, sizeof span, "1e-%d", depth);
  EscapeSpec spec = {.frame = box_between((Vec){0, 0}, (Vec){PIXELS, PIXELS}),
                     .iterations = iterations,
                     .bailout = 2,
                     .measure = measure};
  Field *field = deep_field(&spec, re, im, span);
  mpfr_free_str(re);
  mpfr_free_str(im);
  return field;
}

// Returns how many of the samples are inside the set.
static int compare(const Big *center, int depth, int samples, uint32_t iterations) {
  char span[16];
  snprintf(span, sizeof span, "1e-%d", depth);
  Field *field = view(center, depth, MEASURE_COUNT, iterations);
  Random random = random_from((uint64_t)depth);
  uint32_t last = 0;
  int inside = 0, changes = 0;
  for (int i = 0; i < samples; i++) {
    // The first is next to the centre, where orbits are longest.
    Vec pixel = {PIXELS / 2.0 + 0.5, PIXELS / 2.0 + 0.5};
    if (i) pixel.x = (double)random_below(&random, PIXELS) + 0.5;
    if (i) pixel.y = (double)random_below(&random, PIXELS) + 0.5;
    Vec offset = {pixel.x / PIXELS - 0.5, 0.5 - pixel.y / PIXELS};
    uint32_t wanted = direct_count(center, depth, span, offset, iterations);
    double count = field_at(field, pixel);
    if (wanted ? count != wanted : !isnan(count)) {
      print_error("span %s, pixel %g %g: expected %u, got %g\n", span, pixel.x, pixel.y, wanted,
                  count);
      assert_true(false);
    }
    inside += !wanted;
    changes += i && wanted != last;
    last = wanted;
  }
  assert_true(changes >= samples / 3); // A flat picture would prove nothing.
  object_drop(field);
  return inside;
}

TEST(counts_agree_with_direct_iteration_at_i) {
  for (size_t i = 0; i < COUNT_OF(VIEWS); i++) {
    Big center;
    big_init(&center, VIEWS[i].depth, 0, 1);
    assert_int_equal(compare(&center, VIEWS[i].depth, VIEWS[i].samples, 10000), 0);
    big_clear(&center);
  }
}

// The spiral winds slowly, so its orbits are long. The deeper views take a three-way fork.
TEST(counts_agree_with_direct_iteration_at_misiurewicz_points) {
  for (size_t i = 0; i < COUNT_OF(VIEWS); i++) {
    int depth = VIEWS[i].depth;
    bool spiral = depth < 100;
    Big center;
    big_init(&center, depth, spiral ? -0.77568377 : -0.10109636, spiral ? 0.13646737 : 0.95628651);
    settle(&center, depth, spiral ? 24 : 4, 1);
    assert_int_equal(compare(&center, depth, VIEWS[i].samples, 50000), 0);
    big_clear(&center);
  }
}

TEST(counts_agree_with_direct_iteration_round_minibrots) {
  for (size_t i = 0; i < COUNT_OF(VIEWS); i++) {
    Big center;
    big_init(&center, VIEWS[i].depth, 0, 1);
    settle(&center, VIEWS[i].depth, 0, VIEWS[i].period);
    assert_true(compare(&center, VIEWS[i].depth, VIEWS[i].samples, 30 * VIEWS[i].period) > 0);
    big_clear(&center);
  }
}

// Returns how many of the points escape. Some lie far outside the frame, where no leap holds.
static int compare_batch(Field *field, Random *random) {
  Vec points[FIELD_BATCH];
  double values[FIELD_BATCH];
  size_t count = 100 + random_below(random, FIELD_BATCH - 100);
  for (size_t i = 0; i < count; i++) {
    points[i].x = (double)random_below(random, i % 10 ? PIXELS : 200 * PIXELS);
    points[i].y = (double)random_below(random, PIXELS);
  }
  field->sample(field, points, count, values);
  int escaped = 0;
  for (size_t i = 0; i < count; i++) {
    double alone = field_at(field, points[i]);
    assert_true(isnan(alone) ? isnan(values[i]) : alone == values[i]);
    escaped += !isnan(alone);
  }
  object_drop(field);
  return escaped;
}

TEST(a_batch_gives_the_same_bits_as_each_point_alone) {
  static const char *const LEVELS[] = {"baseline", "avx2", "avx512"};
  static const Measure MEASURES[] = {MEASURE_SMOOTH, MEASURE_DISTANCE};
  Random random = random_from(1);
  for (size_t i = 0; VIEWS[i].depth < 100; i++) {
    int depth = VIEWS[i].depth;
    Big spiral, minibrot;
    big_init(&spiral, depth, -0.77568377, 0.13646737);
    settle(&spiral, depth, 24, 1);
    big_init(&minibrot, depth, 0, 1);
    settle(&minibrot, depth, 0, VIEWS[i].period);
    for (size_t way = 0; way < COUNT_OF(LEVELS) * COUNT_OF(MEASURES); way++) {
      setenv("CRAZE_SIMD", LEVELS[way / COUNT_OF(MEASURES)], true);
      Measure measure = MEASURES[way % COUNT_OF(MEASURES)];
      uint32_t few = 10 * VIEWS[i].period + (uint32_t)way; // It cuts some orbits short.
      assert_true(compare_batch(view(&spiral, depth, measure, 50000), &random) > 50);
      assert_true(compare_batch(view(&minibrot, depth, measure, few), &random) > 10);
    }
    big_clear(&spiral);
    big_clear(&minibrot);
  }
  unsetenv("CRAZE_SIMD");
}

TEST(magnitude_reads_numbers_that_no_double_holds) {
  assert_true(fabs(deep_magnitude("1e-1000") + 1000) < 1e-9);
  assert_true(fabs(deep_magnitude("-2.5e400") - 400 - log10(2.5)) < 1e-9);
  assert_true(isnan(deep_magnitude("1e-5x")));
  assert_true(isnan(deep_magnitude("inf")));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(counts_agree_with_direct_iteration_at_i),
      cmocka_unit_test(counts_agree_with_direct_iteration_at_misiurewicz_points),
      cmocka_unit_test(counts_agree_with_direct_iteration_round_minibrots),
      cmocka_unit_test(a_batch_gives_the_same_bits_as_each_point_alone),
      cmocka_unit_test(magnitude_reads_numbers_that_no_double_holds),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
