// Painting against exact sampling, on seeded random field graphs.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include "base/random.h"
#include "field/arithmetic.h"
#include "field/blur.h"
#include "field/distance.h"
#include "field/items.h"
#include "field/moved.h"
#include "field/noise.h"
#include "field/plain.h"
#include "fractal/density/chaos.h"
#include "fractal/density/exposure.h"
#include "fractal/escape/quadratic.h"
#include "geom/curve.h"
#include "paint/bitmap.h"
#include "paint/field_paint.h"
#include "render/shade.h"

// Last, since it defines `fail` anew.
#include <cmocka.h>

enum { SIDE = 150 };

static const Box PAGE = {0, 0, 100, 100};

static int seed_count(int few, int many) {
  return getenv("CRAZE_FULL") ? many : few;
}

static Vec any_point(Random *random) {
  double x = random_between(random, 30, 70);
  return (Vec){x, random_between(random, 30, 70)};
}

static double any_size(Random *random, double least, double most) {
  return least * pow(most / least, random_unit(random));
}

static Shapes *any_shapes(Random *random) {
  Shapes *shapes = shapes_new();
  for (uint64_t parts = 1 + random_below(random, 4); parts--; shapes_end_item(shapes)) {
    Vec points[30];
    for (size_t i = 0; i < COUNT_OF(points); i++) points[i] = any_point(random);
    size_t count = 1 + random_below(random, COUNT_OF(points));
    if (random_chance(random, 0.3))
      shapes_add_ellipse(shapes, points[0], (Vec){points[1].x / 4, points[1].y / 4});
    else
      shapes_add_points(shapes, points, count, random_chance(random, 0.6));
  }
  return shapes;
}

static Field *any_distance(Random *random) {
  Shapes *shapes = any_shapes(random);
  Field *field = field_distance(shapes);
  object_drop(shapes);
  return field_join_number(OPERATOR_DIVIDE, field, any_size(random, 0.3, 100));
}

static Field *any_items(Random *random) {
  Shapes *shapes = any_shapes(random);
  Column *values = column_new(shapes_count(shapes));
  for (size_t i = 0; i < values->count; i++) values->at[i] = random_unit(random);
  Field *field = field_of_items(shapes, values);
  object_drop(shapes);
  object_drop(values);
  return field;
}

static Field *any_noise(Random *random) {
  NoiseSpec spec = {.seed = random_bits(random)};
  spec.scale = any_size(random, 1, 300);
  spec.octaves = 1 + (int)random_below(random, 8);
  spec.roughness = random_unit(random);
  spec.warp = random_chance(random, 0.3) ? any_size(random, 0.05, 5) : 0;
  spec.flows = random_chance(random, 0.2);
  spec.time = random_between(random, -3, 3);
  return field_noise(spec);
}

static Field *any_table(Random *random) {
  Column *values = column_new(35);
  for (size_t i = 0; i < values->count; i++)
    values->at[i] = random_chance(random, 0.2) ? NAN : random_unit(random);
  Field *field = field_table(values, 7, (Box){35, 40, 70, 62});
  object_drop(values);
  return field;
}

static Field *any_image(Random *random) {
  Bitmap *bitmap = bitmap_new(9, 7);
  for (size_t i = 0; i < 63; i++) bitmap->texels[i] = (Texel)(uint32_t)random_bits(random);
  bitmap_finish(bitmap);
  Field *field =
      (random_chance(random, 0.5) ? bitmap_alpha : bitmap_lightness)(bitmap, (Box){42, 30, 80, 58});
  object_drop(bitmap);
  return field;
}

// What the latest field holds.
static bool has_density, has_moved;

static Field *any_density(Random *random) {
  has_density = true;
  Transform halves[3] = {0};
  for (int i = 0; i < 3; i++)
    halves[i] = (Transform){.affine = {0.5, 0, 0, 0.5, i == 1 ? 0.5 : 0, i == 2 ? 0.5 : 0},
                            .post = MATRIX_IDENTITY,
                            .weight = 1,
                            .opacity = 1,
                            .chaos = {1, 1, 1},
                            .variations = {{.weight = 1}},
                            .variation_count = 1};
  ChaosSpec chaos = {.transforms = halves, .count = 3, .settling = 20, .seed = random_bits(random)};
  memset(chaos.palette, 255, sizeof chaos.palette);
  ExposureSpec spec = {.source = chaos_new(&chaos),
                       .to_page = {100, 0, 0, 100, 0, 0},
                       .frame = PAGE,
                       .resolution = 60,
                       .samples = 1e5};
  Field *field = exposure_field(&spec);
  object_drop(spec.source);
  return field;
}

static Field *any_leaf(Random *random) {
  Vec at = any_point(random);
  switch (random_below(random, 14)) {
  case 0: return field_constant(random_between(random, -2, 3));
  case 1:
    return field_join_number(OPERATOR_DIVIDE, field_coordinate(random_chance(random, 0.5)), at.x);
  case 2: return field_linear(at, any_point(random));
  case 3: return field_radial(at, any_size(random, 3, 100));
  case 4: return any_table(random);
  case 5: return random_chance(random, 0.8) ? any_image(random) : any_density(random);
  case 6:
    return field_join_number(OPERATOR_DIVIDE,
                             quadratic_field(&(EscapeSpec){.frame = PAGE,
                                                           .center = {-0.7, at.y / 200},
                                                           .span = 3,
                                                           .iterations = 60,
                                                           .bailout = 256}),
                             20);
  case 7:
  case 8: return any_distance(random);
  case 9: return any_items(random);
  case 10: {
    Field *still = any_leaf(random);
    double factor = any_size(random, 0.5, 2);
    Field *moved =
        field_moved(still, matrix_about(at, (Vec){factor, 1}, random_between(random, 0, 360)));
    object_drop(still);
    has_moved = true;
    return moved;
  }
  case 11: {
    Field *fine = any_noise(random), *coarse = field_resampled(fine, any_size(random, 1, 9));
    object_drop(fine);
    return coarse;
  }
  default: return any_noise(random);
  }
}

static Field *any_field(Random *random, int depth) {
  if (depth == 0) return any_leaf(random);
  Operator operation = (Operator)random_below(random, OPERATOR_COUNT + 4);
  if ((int)operation >= OPERATOR_COUNT) operation = (Operator)(operation - OPERATOR_COUNT);
  Field *left = any_field(random, depth - 1);
  if (operation == OPERATOR_SINE)
    left = field_join_number(OPERATOR_MULTIPLY, left, any_size(random, 50, 5000));
  if (operation >= OPERATOR_ABS && operation <= OPERATOR_SINE)
    return field_join_number(operation, left, 0);
  double lot = random_unit(random);
  Field *right = lot < 0.15  ? object_keep(left)
                 : lot < 0.3 ? field_constant((double)random_below(random, 25) / 4 - 2)
                 : lot < 0.4 ? field_constant(random_between(random, -1, 3))
                             : any_field(random, (int)random_below(random, (uint64_t)depth));
  return field_join(operation, left, right);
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

static int levels_between(uint32_t pixel, Tone tone) {
  double most = 0;
  for (int channel = 0; channel < 4; channel++)
    most = greater(most, fabs((pixel >> 8 * channel & 255) - tone[channel] / 256.0));
  return (int)ceil(most);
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

// The worst difference of a channel, in levels, and how many pixels are not like the first.
static int compare_with_exact(uint64_t seed, size_t *varied) {
  Random random = random_from(seed);
  Field *field = NULL;
  // A moved field must be prepared, and a prepared density is not the one that scripts sample.
  do {
    object_drop(field);
    has_density = has_moved = false;
    field = any_field(&random, (int)random_below(&random, 5));
  } while (has_density && has_moved);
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
  Preparations preparations = {0};
  Shader *shader = shader_new(paint, &preparations);
  if (has_moved)
    shader_request(shader, matrix_apply_box(&view, (Box){-SIDE, -SIDE, SIDE, SIDE}),
                   matrix_stretch(&view));
  preparations_make(&preparations);
  static uint32_t pixels[SIDE * SIDE];
  static uint8_t mask[SIDE * SIDE];
  uint64_t gaps = random_chance(&random, 0.3) ? 3 + random_below(&random, 200) : 1;
  for (size_t i = 0; i < COUNT_OF(mask); i++) mask[i] = i % gaps == 0;
  shade_pixels(&(Shading){.shader = shader,
                          .to_page = view,
                          .samples = 1,
                          .box = {-SIDE / 2, -SIDE / 2, SIDE, SIDE},
                          .mask = mask,
                          .mask_stride = SIDE,
                          .pixels = pixels});
  static Vec points[SIDE * SIDE];
  static double values[SIDE * SIDE];
  for (int i = 0, row = 0; i < SIDE * SIDE; row = ++i / SIDE)
    points[i] = matrix_apply(&view, (Vec){i % SIDE + 0.5 - SIDE / 2.0, row + 0.5 - SIDE / 2.0});
  field_sample(field, points, COUNT_OF(points), values);
  int worst = 0;
  for (size_t i = 0; i < COUNT_OF(mask); i += gaps) {
    Tone exact = tone_for(ramp, &mapping, values[i]);
    int gap = levels_between(pixels[i], exact);
    // Where the last bits of the place or of the value decide the colour, none is the exact one.
    // It takes many probes to tell, since most of the values may lie beyond the same end of a ramp.
    bool is_stable = !(fabs(values[i]) > 1e9);
    for (int k = 1; gap > 2 && is_stable && k <= 200; k++) {
      double beside = field_at(field, vec_step(points[i], vec_heading(45 * k), 4e-14 * k));
      is_stable &= (uint64_t)tone_for(ramp, &mapping, beside) == (uint64_t)exact;
    }
    if (gap > worst && is_stable) worst = gap;
    *varied += pixels[i] != pixels[0];
  }
  object_drop(shader);
  preparations_free(&preparations);
  object_drop(paint);
  object_drop(ramp);
  object_drop(field);
  return worst;
}

static void painted_fields_are_within_two_levels_of_exact_sampling(void **unused) {
  (void)unused;
  size_t varied = 0, count = (size_t)seed_count(500, 20000);
  for (uint64_t seed = 0; seed < count; seed++) {
    int worst = compare_with_exact(seed, &varied);
    if (worst > 2) fail_msg("seed %d is %d levels off", (int)seed, worst);
  }
  assert_true(varied > count * SIDE * SIDE / 4); // The pictures are not merely flat.
}

static void bounds_hold_every_exact_value(void **unused) {
  (void)unused;
  for (uint64_t seed = 0; seed < (uint64_t)seed_count(600, 20000); seed++) {
    Random random = random_from(seed);
    Field *field = any_field(&random, (int)random_below(&random, 4));
    Preparations unmade = {0};
    Tape tape = {0};
    uint32_t result = tape_add(&tape, field, &unmade);
    Evaluator evaluator = evaluator_new(&tape, 0, NULL);
    for (int i = 0; i < 10; i++) {
      Box box = box_at(any_point(&random));
      box = box_grown(box, any_size(&random, 0.01, 40));
      evaluator_bound(&evaluator, box);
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
  assert_int_equal(tape.instructions.count, 10);
  tape_free(&tape);
  object_drop(sum);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(painted_fields_are_within_two_levels_of_exact_sampling),
      cmocka_unit_test(bounds_hold_every_exact_value),
      cmocka_unit_test(a_field_that_is_mentioned_often_is_on_the_tape_once),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
