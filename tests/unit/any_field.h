// Seeded random field graphs, with every kind of leaf and operator.
#pragma once

#include "base/random.h"
#include "field/arithmetic.h"
#include "field/blur.h"
#include "field/distance.h"
#include "field/evolve.h"
#include "field/items.h"
#include "field/moved.h"
#include "field/noise.h"
#include "field/plain.h"
#include "fractal/density/chaos.h"
#include "fractal/density/exposure.h"
#include "fractal/escape/quadratic.h"
#include "geom/curve.h"
#include "paint/bitmap.h"
#include "paint/moved.h"

static const Box PAGE = {0, 0, 100, 100};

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

// Noise on a grid, as `evolve` and `reaction` hold their values.
static Field *any_cells(Random *random) {
  Shapes *within = shapes_new();
  shapes_add_ellipse(within, any_point(random), (Vec){30, 20});
  shapes_end_item(within);
  Field *start = any_noise(random), *rule = field_of_state(0);
  EvolveSpec spec = {within, any_size(random, 0.5, 8), 1, {start}, {rule}};
  Evolved *state = evolve_start(&spec, &(Error){0});
  Field *field = evolved_field(state, 0);
  const void *made[] = {state, rule, start, within};
  for (size_t i = 0; i < COUNT_OF(made); i++) object_drop(made[i]);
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

// It takes over the field.
static Field *any_moved(Random *random, Field *still) {
  has_moved = true;
  Field *moved = NULL;
  if (random_chance(random, 0.5)) {
    Vec at = any_point(random), scale = {any_size(random, 0.5, 2), 1};
    moved = field_moved(still, matrix_about(at, scale, random_between(random, 0, 360)));
  } else {
    Field *pushes[2];
    for (int i = 0; i < 2; i++) {
      pushes[i] = random_chance(random, 0.7) ? any_noise(random) : any_table(random);
      pushes[i] = field_join_number(OPERATOR_MULTIPLY, pushes[i], any_size(random, 0.1, 20));
    }
    moved = field_warped(still, pushes[0], pushes[1]);
    for (int i = 0; i < 2; i++) object_drop(pushes[i]);
  }
  object_drop(still);
  return moved;
}

static Field *any_leaf(Random *random) {
  Vec at = any_point(random);
  switch (random_below(random, 15)) {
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
  case 10: return any_moved(random, any_leaf(random));
  case 11: {
    Field *fine = any_noise(random), *coarse = field_resampled(fine, any_size(random, 1, 9));
    object_drop(fine);
    return coarse;
  }
  case 12: return any_cells(random);
  default: return any_noise(random);
  }
}

static Field *any_field(Random *random, int depth) {
  if (depth == 0) return any_leaf(random);
  if (random_chance(random, 0.15)) return any_moved(random, any_field(random, depth - 1));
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
