// The picture, picking, the print check and the plotter agree on what a scene shows.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#undef fail // The engine has a function of this name.

#include <glib.h>

#include "plot/plot.h"
#include "print/picking.h"
#include "print/preflight.h"
#include "render/raster/raster.h"
#include "scene/extent.h"
#include "scene/window.h"

#define TEST(name) static void name(__attribute__((unused)) void **state)

enum { SIDE = 100 }; // In millimetres, and in pixels.

static const char CANVAS[] = "art.lua:1: ", MARK[] = "art.lua:2: ";

static Scene *blank(void) {
  Scene *scene = scene_new((Page){.width = SIDE, .height = SIDE, .background = 0xffffffff});
  scene->place = CANVAS;
  return scene;
}

// In black. Takes over the shapes.
static void add_mark(Scene *scene, size_t layer, Shapes *shapes, Stroke *stroke, bool even_odd) {
  Draw draw = {shapes, paint_solid(255), {NULL, 1}, stroke, even_odd};
  scene_add_draw(scene, layer, &draw, MARK);
  object_drop(draw.paint);
  object_drop(shapes);
}

static Bytes pixels_of(const Scene *scene) {
  Picture picture = {.scene = scene};
  assert_true(picture_measure(&picture, &(Resolution){.pixels = SIDE, .samples = 1}, &TIFF_FORMAT,
                              &(Error){0}));
  return raster_pixels(&picture);
}

static int green_at(const Bytes *pixels, int x, int y) {
  return pixels->at[4 * (y * SIDE + x) + 1];
}

static Shapes *random_line(GRand *dice, int corners) {
  Shapes *line = shapes_new();
  for (int i = 0; i < corners; i++) {
    Vec point;
    point.x = g_rand_double_range(dice, 25, 75);
    point.y = g_rand_double_range(dice, 25, 75);
    (i ? shapes_line_to : shapes_move_to)(line, point);
  }
  shapes_end_item(line);
  line->tidy = true; // As a script's open line is.
  return line;
}

// The mark is a band that crosses the trim, which the check reports for want of a bleed.
static void expect_band_seen(const Layer *outer, const Layer *inner, bool in_picture,
                             bool by_pens) {
  Scene *scene = blank();
  size_t layer = scene_add_layer(scene, scene_add_layer(scene, 0, outer), inner);
  Shapes *line = shapes_new();
  shapes_add_points(line, (Vec[]){{-10, 50}, {110, 50}}, 2, false);
  shapes_end_item(line);
  add_mark(scene, layer, line, &(Stroke){.width.constant = 2}, false);
  Bytes pixels = pixels_of(scene);
  assert_int_equal(green_at(&pixels, 50, 50), in_picture ? 0 : 255);
  assert_ptr_equal(scene_pick(scene, (Vec){50, 50}, 1).places[0], in_picture ? MARK : CANVAS);
  json_t *findings = preflight(scene, (PressSettings){0});
  assert_int_equal(json_array_size(findings), in_picture);
  Plot plot = plot_collect(scene, 0);
  assert_int_equal(plot.pieces.count, by_pens);
  plot_free(&plot);
  json_decref(findings);
  array_free(&pixels);
  scene_free(scene);
}

TEST(every_reader_sees_the_same_layers) {
  Shapes *nothing = shapes_new(), *outside = box_shape((Box){200, 0, 300, 100});
  shapes_end_item(nothing);
  const Layer plain = {.matrix = MATRIX_IDENTITY, .opacity = 1};
  const struct {
    Layer layer;
    bool in_picture, by_pens;
  } cases[] = {
      {plain, true, true},
      {{.matrix = MATRIX_IDENTITY}, false, false},
      {{.matrix = {1, 0, 0, 0, 0, 50}, .opacity = 1}, false, false},
      {{.matrix = {1, 1, 1, 1, -50, -50}, .opacity = 1}, false, false},
      {{.matrix = MATRIX_IDENTITY, .opacity = 1, .clip = nothing}, false, false},
      {{.matrix = MATRIX_IDENTITY, .opacity = 1, .clip = outside}, false, false},
      {{.matrix = MATRIX_IDENTITY, .opacity = 1, .plot = PLOT_ONLY}, false, true},
      {{.matrix = MATRIX_IDENTITY, .opacity = 1, .plot = PLOT_NEVER}, true, false},
  };
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    expect_band_seen(&cases[i].layer, &plain, cases[i].in_picture, cases[i].by_pens);
    expect_band_seen(&plain, &cases[i].layer, cases[i].in_picture, cases[i].by_pens);
  }
  // Each can be inverted, but their product cannot.
  const Layer thin = {.matrix = {1, 0, 0, 1e-200, 0, 50}, .opacity = 1};
  expect_band_seen(&thin, &thin, false, false);
  object_drop(outside);
  object_drop(nothing);
}

TEST(a_flattened_layer_reaches_nowhere) {
  Scene *scene = blank();
  size_t layer = scene_add_layer(scene, 0, &(Layer){.matrix = {1, 0, 0, 0, 0, 50}, .opacity = 1});
  add_mark(scene, layer, box_shape((Box){10, 10, 90, 90}), NULL, false);
  assert_true(box_is_empty(layer_content_extent(scene->layers.at[0])));
  scene_free(scene);
}

TEST(a_filled_open_line_is_picked_and_hides_where_it_is_painted) {
  GRand *dice = g_rand_new_with_seed(1);
  int inked = 0;
  for (int trial = 0; trial < 20; trial++) {
    Scene *scene = blank();
    add_mark(scene, 0, random_line(dice, 3 + trial % 5), NULL, trial % 2);
    Bytes pixels = pixels_of(scene);
    Plot plot = plot_collect(scene, 0);
    for (int y = 20; y < 80; y += 2)
      for (int x = 20; x < 80; x += 2) {
        int level = green_at(&pixels, x, y);
        if (level % 255) continue; // On an edge.
        Vec centre = {x + 0.5, y + 0.5};
        inked += !level;
        assert_ptr_equal(scene_pick(scene, centre, 0).places[0], level ? CANVAS : MARK);
        assert_int_equal(region_contains(shapes_region(plot.covers), centre), !level);
      }
    plot_free(&plot);
    array_free(&pixels);
    scene_free(scene);
  }
  assert_true(inked > 500);
  g_rand_free(dice);
}

TEST(a_stroke_stays_within_its_extent) {
  GRand *dice = g_rand_new_with_seed(2);
  for (int trial = 0; trial < 90; trial++) {
    Scene *scene = blank();
    Stroke stroke = {.width.constant = 12, .cap = (Cap)(trial % 3), .join = (Join)(trial / 3 % 3)};
    add_mark(scene, 0, random_line(dice, 4), &stroke, false);
    Box extent = box_grown(layer_content_extent(scene->layers.at[0]), 1);
    Bytes pixels = pixels_of(scene);
    int inked = 0;
    for (int y = 0; y < SIDE; y++)
      for (int x = 0; x < SIDE; x++) {
        if (green_at(&pixels, x, y) == 255) continue;
        inked++;
        assert_true(box_holds(extent, box_at((Vec){x + 0.5, y + 0.5})));
      }
    assert_true(inked > 0);
    array_free(&pixels);
    scene_free(scene);
  }
  g_rand_free(dice);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_reader_sees_the_same_layers),
      cmocka_unit_test(a_flattened_layer_reaches_nowhere),
      cmocka_unit_test(a_filled_open_line_is_picked_and_hides_where_it_is_painted),
      cmocka_unit_test(a_stroke_stays_within_its_extent),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
