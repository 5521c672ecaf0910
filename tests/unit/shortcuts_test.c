// Quick routines against the plain ones whose bits they must give.
#include <setjmp.h>
#include <sleef.h>
#include <stdarg.h>
#include <stddef.h>

#include "base/random.h"
#include "geom/buckets.h"
#include "geom/occupancy.h"
#include "paint/color.h"
#include "paint/lightness.h"

// Last, since it defines `fail` anew.
#include <cmocka.h>

static void assert_same(double one, double other) {
  if (!isnan(one) || !isnan(other)) assert_memory_equal(&one, &other, sizeof one);
}

static double any_number(Random *random) {
  static const double AWKWARD[] = {0, -0.0, 1, -1, 0.5, 5e-324, 1e300, INFINITY, -INFINITY, NAN};
  if (random_chance(random, 0.1)) return AWKWARD[random_below(random, COUNT_OF(AWKWARD))];
  double size = exp2(random_between(random, -10, random_chance(random, 0.8) ? 6 : 70));
  return size * random_sign(random);
}

#define COMPARE(name) assert_same(name(x), Sleef_cinz_##name##d1_u10purec(x))

static void maths_gives_the_bits_of_sleefs_plain_c(void **state) {
  (void)state;
  Random random = random_from(1);
  for (int i = 0; i < 100000; i++) {
    double x = any_number(&random), y = any_number(&random), sine = 0, cosine = 0;
    COMPARE(sin), COMPARE(cos), COMPARE(tan), COMPARE(asin), COMPARE(acos), COMPARE(atan);
    COMPARE(sinh), COMPARE(cosh), COMPARE(tanh), COMPARE(cbrt), COMPARE(exp), COMPARE(exp2);
    COMPARE(expm1), COMPARE(log), COMPARE(log2), COMPARE(log10), COMPARE(log1p);
    assert_same(pow(x, y), Sleef_cinz_powd1_u10purec(x, y));
    assert_same(atan2(x, y), Sleef_cinz_atan2d1_u10purec(x, y));
    sincos_degrees(x, &sine, &cosine);
    Sleef_double_2 both = Sleef_cinz_sincospid1_u05purec(fmod(x, 360) / 180);
    assert_same(sine, both.x + 0.0);
    assert_same(cosine, both.y + 0.0);
  }
}

static void lightnesses_are_those_of_single_colours(void **state) {
  (void)state;
  Random random = random_from(2);
  for (int round = 0; round < 2000; round++) {
    double rgb[3][20], found[20];
    size_t count = 1 + random_below(&random, 20);
    for (size_t i = 0; i < count; i++)
      for (int k = 0; k < 3; k++)
        rgb[k][i] = k && round % 2 ? rgb[0][i] : random_between(&random, -0.01, 1.01);
    CPU_PICK(lightnesses)(rgb[0], rgb[1], rgb[2], count, found);
    for (size_t i = 0; i < count; i++)
      assert_same(found[i], lesser(1, cbrt(0.2126 * color_decode(rgb[0][i]) +
                                           0.7152 * color_decode(rgb[1][i]) +
                                           0.0722 * color_decode(rgb[2][i]))));
  }
}

static void packed_colours_are_the_rounded_ones(void **state) {
  (void)state;
  Random random = random_from(3);
  for (int i = 0; i < 100000; i++) {
    Oklab lab = {.alpha = 1};
    lab.l = random_between(&random, -0.1, 1.1);
    lab.a = random_between(&random, -0.2, 0.2);
    lab.b = random_between(&random, -0.2, 0.2);
    assert_int_equal(color_pack_oklab(lab), color_pack(color_from_oklab(lab)));
  }
}

static Box any_box(Random *random, double most) {
  Vec corner;
  corner.x = random_between(random, -10, 110);
  corner.y = random_between(random, -10, 110);
  return box_grown(box_at(corner), random_between(random, 0, most));
}

static void grids_miss_no_box_that_is_touched(void **state) {
  (void)state;
  enum { COUNT = 40 };
  Random random = random_from(4);
  int ruled_out = 0;
  for (int round = 0; round < 50; round++) {
    Box boxes[COUNT];
    Buckets buckets = buckets_new((Box){0, 0, 100, 100}, random_between(&random, 0.4, 9), 1e6);
    for (uint32_t i = 0; i < COUNT; i++) buckets_add(&buckets, boxes[i] = any_box(&random, 2), i);
    Occupancy occupancy = occupancy_of(boxes, COUNT);
    for (int query = 0; query < 100; query++) {
      Box box = any_box(&random, query % 2 ? 3 : 50);
      bool found[COUNT] = {false}, may_touch = occupancy_touches(&occupancy, box);
      ruled_out += !may_touch;
      BucketSearch search = buckets_search(&buckets, box);
      for (uint32_t i; (i = buckets_next(&search)) != NONE;) found[i] = true;
      for (int i = 0; i < COUNT; i++)
        if (box_touches(box, boxes[i])) assert_true(found[i] && may_touch);
    }
    buckets_free(&buckets);
  }
  assert_true(ruled_out > 1000);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(maths_gives_the_bits_of_sleefs_plain_c),
      cmocka_unit_test(lightnesses_are_those_of_single_colours),
      cmocka_unit_test(packed_colours_are_the_rounded_ones),
      cmocka_unit_test(grids_miss_no_box_that_is_touched),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
