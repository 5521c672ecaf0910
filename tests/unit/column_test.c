// Arithmetic on whole columns against the same on one number at a time.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include "base/random.h"
#include "geom/column.h"

// Last, since it defines `fail` anew.
#include <cmocka.h>

static double any_number(Random *random) {
  static const double AWKWARD[] = {0,   -0.0, 1,    -1,     2,        0.5,       90,  360,
                                   720, -360, 1e17, -1e300, INFINITY, -INFINITY, NAN, 5e-324};
  if (random_chance(random, 0.3)) return AWKWARD[random_below(random, COUNT_OF(AWKWARD))];
  if (random_chance(random, 0.1)) return nextafter(360 * (double)random_below(random, 1 << 30), 0);
  double size = exp2(random_between(random, -8, random_chance(random, 0.8) ? 12 : 60));
  return size * random_sign(random);
}

static Column *any_column(Random *random, size_t count) {
  Column *column = column_new(count);
  for (size_t i = 0; i < count; i++) column->at[i] = any_number(random);
  return column;
}

static void columns_give_the_bits_of_single_numbers(void **state) {
  (void)state;
  Random random = random_from(1);
  for (int round = 0; round < 150 * OPERATOR_COUNT; round++) {
    Operator operation = (Operator)(round % OPERATOR_COUNT);
    size_t count = round < OPERATOR_COUNT ? 20001 : random_below(&random, 40);
    PerItem sides[2];
    for (int i = 0; i < 2; i++) {
      sides[i].column = random_chance(&random, 0.7) ? any_column(&random, count) : NULL;
      sides[i].constant = any_number(&random);
    }
    Column *result = column_operate(operation, sides[0], sides[1], count);
    for (size_t i = 0; i < count; i++) {
      double expected = operator_result(operation, per_item(sides[0], i), per_item(sides[1], i));
      assert_memory_equal(&result->at[i], &expected, sizeof expected);
    }
    object_drop(result);
    for (int i = 0; i < 2; i++) object_drop(sides[i].column);
  }
}

static void a_summary_leaves_out_what_is_missing(void **state) {
  (void)state;
  Random random = random_from(2);
  for (int round = 0; round < 500; round++) {
    Column *column = any_column(&random, random_below(&random, 40));
    ColumnSummary expected = {true, INFINITY, -INFINITY, 0};
    for (size_t i = 0; i < column->count; i++) {
      expected.low = fmin(expected.low, column->at[i]);
      expected.high = fmax(expected.high, column->at[i]);
      expected.present += !isnan(column->at[i]);
    }
    const ColumnSummary *found = column_summary(column);
    assert_true(found->low == expected.low && found->high == expected.high);
    assert_int_equal(found->present, expected.present);
    object_drop(column);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(columns_give_the_bits_of_single_numbers),
      cmocka_unit_test(a_summary_leaves_out_what_is_missing),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
