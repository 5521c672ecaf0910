#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "base/random.h"
#include "crack/grid.h"

enum { BOXES = 2000 };

// Half of the corners lie exactly where two slices meet, and some lie outside the grid.
static Box random_box(Random *random) {
  Box box = {.left = random_between(random, -5, 45)};
  box.top = random_between(random, -5, 45);
  box.right = box.left + random_between(random, 0, 3);
  box.bottom = box.top + random_between(random, 0, 3);
  if (random_chance(random, 0.5)) return box;
  return (Box){floor(box.left), floor(box.top), floor(box.right), floor(box.bottom)};
}

static bool mark(uint32_t segment, void *visited) {
  ((bool *)visited)[segment] = true;
  return false;
}

static void grid_visits_every_box_that_touches_and_none_far_off(void **state) {
  (void)state;
  static Box boxes[BOXES];
  Random random = random_from(1);
  Box bounds = {0, 0, 40, 40};
  Grid grid = grid_new(bounds, 2);
  for (uint32_t i = 0; i < BOXES; i++) grid_add(&grid, boxes[i] = random_box(&random), i);
  for (int search = 0; search < 300; search++) {
    bool visited[BOXES] = {0};
    Box box = random_box(&random), nearby = box_grown(box, grid.pitch / GRID_SLICES);
    assert_false(grid_visit(&grid, box, mark, visited));
    for (uint32_t i = 0; i < BOXES; i++) {
      if (box_touches(box, boxes[i])) assert_true(visited[i]);
      if (box_holds(bounds, box) && !box_touches(nearby, boxes[i])) assert_false(visited[i]);
    }
  }
  grid_free(&grid);
}

static bool stop_at_five(uint32_t segment, void *visits) {
  array_push((Indices *)visits, segment);
  return segment == 5;
}

static void grid_keeps_a_segment_once_in_a_square_and_visits_the_latest_first(void **state) {
  (void)state;
  Grid grid = grid_new((Box){0, 0, 10, 10}, 2);
  for (uint32_t segment = 0; segment < 20; segment++) {
    grid_add(&grid, box_at((Vec){4.5, 4.5}), segment);
    grid_add(&grid, box_at((Vec){5.5, 5.5}), segment);
  }
  assert_int_equal(grid_crowding(&grid, (Vec){5, 5}, 100), 20);
  assert_int_equal(grid_crowding(&grid, (Vec){5, 5}, 7), 7);
  assert_int_equal(grid_crowding(&grid, (Vec){7, 5}, 100), 0);
  Indices visits = {0};
  assert_true(grid_visit(&grid, box_at((Vec){4.5, 4.5}), stop_at_five, &visits));
  assert_int_equal(visits.count, 15);
  for (uint32_t i = 0; i < visits.count; i++) assert_int_equal(visits.at[i], 19 - i);
  array_free(&visits);
  grid_free(&grid);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(grid_visits_every_box_that_touches_and_none_far_off),
      cmocka_unit_test(grid_keeps_a_segment_once_in_a_square_and_visits_the_latest_first),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
