// Painting against exact sampling, on seeded random field graphs.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include "any_field.h"
#include "paint/field_paint.h"
#include "paint/kernels.h"
#include "paint/relief.h"
#include "render/shade.h"

// Last, since it defines `fail` anew.
#include <cmocka.h>

enum { SIDE = 150 };

static int seed_count(int few, int many) {
  return getenv("CRAZE_FULL") ? many : few;
}

static Color any_color(Random *random) {
  return color_unpack((Rgba)random_bits(random) | (random_chance(random, 0.7) ? 255 : 0));
}

static Ramp *any_ramp(Random *random) {
  Stop stops[5] = {0};
  size_t count = 2 + random_below(random, 4);
  for (size_t i = 0; i < count; i++) {
    stops[i].color =
        i + 1 == count && random_chance(random, 0.3) ? stops[0].color : any_color(random);
    // A hard step lies between two entries of the ramp's table.
    stops[i].position = i > 1 && i + 1 < count && random_chance(random, 0.3) ? stops[i - 1].position
                        : i == 0 || i + 1 == count
                            ? i > 0
                            : (floor(4096.0 * (double)i / (double)(count - 1)) + 0.5) / 4096;
  }
  return ramp_new(stops, count);
}

static Tone tone_for(const Ramp *ramp, const Mapping *mapping, double value) {
  return tone_of(isnan(value) ? mapping->missing
                              : ramp_color_roughly(
                                    ramp, round(mapping_position(mapping, value) * 4096) / 4096));
}

// Rounding to eight bits, with its dither, adds up to one level more.
static double levels_between(Tone a, Tone b) {
  double most = 0;
  for (int channel = 0; channel < 4; channel++)
    most = greater(most, abs(a[channel] - b[channel]) / 256.0);
  return most;
}

// A turned, unevenly scaled layer, from a thumbnail's pixels to a print's.
static Matrix any_view(Random *random) {
  double pixel = any_size(random, 0.01, 0.7),
         squash = random_chance(random, 0.3) ? random_between(random, -1, 1) : 1;
  double angle = random_chance(random, 0.5) ? random_between(random, 0, 360) : 0;
  Matrix view = matrix_about((Vec){0, 0}, (Vec){pixel, pixel * squash}, angle);
  Vec at = any_point(random);
  return matrix_then(view, (Matrix){1, 0, 0, 1, at.x, at.y});
}

static Field *any_graph(Random *random, bool is_prepared) {
  Field *field = NULL;
  // A moved field must be prepared, and a prepared density is not the one that scripts sample.
  do {
    object_drop(field);
    has_density = has_moved = false;
    field = any_field(random, (int)random_below(random, 5));
  } while (has_density && (has_moved || is_prepared));
  return field;
}

typedef struct {
  size_t pixels, varied, excused, in_floats, in_doubles;
} Counts;

static Tone painted[SIDE * SIDE];
static Vec centres[SIDE * SIDE];
static double values[SIDE * SIDE];

// Paints every `gaps`th pixel, and samples the field exactly at all.
static void paint_and_sample(const Paint *paint, const Field *field, Matrix view, size_t gaps,
                             Counts *counts) {
  Box area = matrix_apply_box(&view, (Box){-SIDE, -SIDE, SIDE, SIDE});
  Preparations preparations = {0};
  Shader *shader = shader_new(paint, &preparations);
  if (!has_density) shader_request(shader, area, matrix_stretch(&view));
  preparations_make(&preparations);
  static uint8_t mask[SIDE * SIDE];
  for (size_t i = 0; i < COUNT_OF(mask); i++) mask[i] = i % gaps == 0;
  shade_into((Shading){.shader = shader,
                       .to_page = view,
                       .samples = 1,
                       .box = {-SIDE / 2, -SIDE / 2, SIDE, SIDE},
                       .mask = mask,
                       .mask_stride = SIDE},
             painted);
  ShaderRun run = shader_run_new(shader, NULL, 1);
  shader_bound(&run, matrix_apply_box(&view, (Box){0, 0, TILE_COLS, TILE_ROWS}),
               matrix_stretch(&view));
  for (size_t i = 0; i < shader->tape.instructions.count; i++) {
    const NodeState *state = &run.evaluator.states[i];
    if (shader->tape.instructions.at[i].kind != TAPE_FRAME && state->is_wanted &&
        !state->is_constant)
      ++*(state->is_double ? &counts->in_doubles : &counts->in_floats);
  }
  shader_run_free(&run);
  object_drop(shader);
  preparations_free(&preparations);
  for (int i = 0, row = 0; i < SIDE * SIDE; row = ++i / SIDE)
    centres[i] = matrix_apply(&view, (Vec){i % SIDE + 0.5 - SIDE / 2.0, row + 0.5 - SIDE / 2.0});
  field_sample(field, centres, COUNT_OF(centres), values);
}

static void compare_with_exact(uint64_t seed, Counts *counts) {
  Random random = random_from(seed);
  Field *field = any_graph(&random, false);
  Ramp *ramp = any_ramp(&random);
  Matrix view = any_view(&random);
  double middle = field_at(field, (Vec){view.dx, view.dy});
  double range =
      random_chance(&random, 0.25) ? any_size(&random, 1e-5, 0.1) : any_size(&random, 0.2, 3);
  Mapping mapping = {.wrap = random_chance(&random, 0.25)};
  mapping.low = (isnan(middle) ? 0 : middle) - range * random_unit(&random);
  mapping.high = mapping.low + range;
  mapping.missing = any_color(&random);
  if (random_chance(&random, 0.2)) SWAP(mapping.low, mapping.high);
  Paint *paint = paint_field(ramp, &mapping, field);
  size_t gaps = random_chance(&random, 0.3) ? 3 + random_below(&random, 200) : 1;
  paint_and_sample(paint, field, view, gaps, counts);
  for (size_t i = 0; i < COUNT_OF(painted); i += gaps) {
    Tone exact = tone_for(ramp, &mapping, values[i]);
    counts->pixels++;
    counts->varied += (uint64_t)painted[i] != (uint64_t)painted[0];
    if (levels_between(painted[i], exact) <= 1) continue;
    // Where the last bits of the place or of the value decide the colour, none is the exact one.
    // It takes many probes to tell, since most of the values may lie beyond the same end of a ramp.
    bool is_stable = !(fabs(values[i]) > 1e9);
    for (int k = 1; is_stable && k <= 200; k++) {
      double beside = field_at(field, vec_step(centres[i], vec_heading(45 * k), 4e-14 * k));
      is_stable &= (uint64_t)tone_for(ramp, &mapping, beside) == (uint64_t)exact;
    }
    if (is_stable)
      fail_msg("seed %d is %g levels off", (int)seed, levels_between(painted[i], exact));
    counts->excused++;
  }
  object_drop(paint);
  object_drop(ramp);
  object_drop(field);
}

static void check_counts(Counts counts) {
  print_message("%zu of %zu pixels excused; %zu nodes in floats and %zu in doubles\n",
                counts.excused, counts.pixels, counts.in_floats, counts.in_doubles);
  assert_true(counts.excused * 1000 <= counts.pixels);
  assert_true(counts.varied > counts.pixels / 3); // The pictures are not merely flat.
  assert_true(counts.in_floats > counts.in_doubles / 10 &&
              counts.in_doubles > counts.in_floats / 100);
}

static void painted_fields_are_within_two_levels_of_exact_sampling(void **unused) {
  (void)unused;
  Counts counts = {0};
  for (uint64_t seed = 0; seed < (uint64_t)seed_count(500, 20000); seed++)
    compare_with_exact(seed, &counts);
  check_counts(counts);
}

// The light on the exact heights of a pixel and its four neighbours, worked out in doubles.
static Tone exactly_lit(size_t at, Matrix view, const Light *light, Tone color) {
  Matrix back = matrix_inverse(&view);
  double across = (values[at + 1] - values[at - 1]) / 2,
         down = (values[at + SIDE] - values[at - SIDE]) / 2;
  double heights[SPAN], slopes_x[SPAN], slopes_y[SPAN];
  Tone colors[SPAN], lit[SPAN];
  for (int i = 0; i < SPAN; i++) {
    heights[i] = values[at];
    slopes_x[i] = across * back.xx + down * back.yx;
    slopes_y[i] = across * back.xy + down * back.yy;
    colors[i] = color;
  }
  relief_tones_doubles_baseline(
      &(ReliefSurface){
          .colors = colors, .heights = heights, .slopes_x = slopes_x, .slopes_y = slopes_y},
      light, SPAN, lit);
  return lit[0];
}

static void compare_lit_with_exact(uint64_t seed, Counts *counts) {
  Random random = random_from(seed);
  Field *height = any_graph(&random, true), *zero = field_constant(0);
  Matrix view = any_view(&random);
  Color color = color_unpack(color_pack(any_color(&random)));
  Paint *plain = paint_solid(color_pack(color));
  ReliefSpec spec = {height, zero, zero, plain, random_between(&random, 0, 360), 35, 0, INFINITY};
  Paint *paint = paint_relief(&spec);
  Light light = {vec_heading(spec.heading), vec_heading(35).y, vec_heading(35).x, 0};
  paint_and_sample(paint, height, view, 1, counts);
  for (size_t i = SIDE; i < COUNT_OF(painted) - SIDE; i += 3) {
    double size = fabs(values[i]) + fabs(values[i - 1]) + fabs(values[i + 1]) +
                  fabs(values[i - SIDE]) + fabs(values[i + SIDE]);
    if (i % SIDE == 0 || i % SIDE == SIDE - 1 || isnan(size)) continue; // It lacks a neighbour.
    counts->pixels++;
    counts->varied += (uint64_t)painted[i] != (uint64_t)painted[0];
    counts->excused += levels_between(painted[i], exactly_lit(i, view, &light, tone_of(color))) > 1;
  }
  const void *made[] = {paint, plain, zero, height};
  for (size_t i = 0; i < COUNT_OF(made); i++) object_drop(made[i]);
}

static void lit_fields_are_within_two_levels_of_exact_sampling(void **unused) {
  (void)unused;
  Counts counts = {0};
  for (uint64_t seed = 0; seed < (uint64_t)seed_count(300, 5000); seed++)
    compare_lit_with_exact(seed, &counts);
  check_counts(counts);
}

static void bounds_hold_every_exact_value(void **unused) {
  (void)unused;
  for (uint64_t seed = 0; seed < (uint64_t)seed_count(600, 20000); seed++) {
    Random random = random_from(seed);
    Field *field = any_field(&random, (int)random_below(&random, 4));
    Preparations unmade = {0};
    Tape tape = {0};
    uint32_t result = tape_add(&tape, field, &unmade);
    tape_finish(&tape);
    Evaluator evaluator = evaluator_new(&tape, NULL);
    for (int i = 0; i < 10; i++) {
      Box box = box_at(any_point(&random));
      box = box_grown(box, any_size(&random, 0.01, 40));
      evaluator_bound(&evaluator, box, 0, true);
      Interval bounds = evaluator_interval(&evaluator, result);
      for (int k = 0; k < 40; k++) {
        double x = random_between(&random, box.left, box.right);
        double value = field_at(field, (Vec){x, random_between(&random, box.top, box.bottom)}),
               slack = 1e-9 * (1 + fabs(value));
        if (isnan(value) ? !bounds.may_miss
                         : value < bounds.low - slack || value > bounds.high + slack)
          fail_msg("seed %d gives %g, outside %g..%g", (int)seed, value, bounds.low, bounds.high);
      }
    }
    evaluator_free(&evaluator);
    tape_free(&tape);
    preparations_free(&unmade);
    object_drop(field);
  }
}

static void a_field_that_is_mentioned_often_is_on_the_tape_once(void **unused) {
  (void)unused;
  NoiseSpec spec = {.seed = 5, .scale = 10, .octaves = 3};
  Field *sum = field_noise(spec);
  for (int i = 0; i < 9; i++) sum = field_join(OPERATOR_ADD, sum, field_noise(spec));
  Tape tape = {0};
  tape_add(&tape, sum, NULL);
  assert_int_equal(tape.instructions.count, 11); // With the page's frame.
  tape_free(&tape);
  object_drop(sum);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(painted_fields_are_within_two_levels_of_exact_sampling),
      cmocka_unit_test(lit_fields_are_within_two_levels_of_exact_sampling),
      cmocka_unit_test(bounds_hold_every_exact_value),
      cmocka_unit_test(a_field_that_is_mentioned_often_is_on_the_tape_once),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
