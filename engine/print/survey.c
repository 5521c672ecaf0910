#include "print/survey.h"

#include "geom/measure.h"
#include "paint/shader.h"
#include "render/style.h"

void survey_scene(const Scene *scene, Audience audience, Visitor *visit, void *context) {
  double scale = page_millimetres(&scene->page);
  Matrix matrix = {scale, 0, 0, scale, 0, 0};
  scene_walk(scene, matrix, matrix_apply_box(&matrix, page_sheet(&scene->page)),
             &(Walk){.audience = audience, .visit = visit, .context = context});
}

Rgba survey_item_color(const Draw *draw, size_t item) {
  return draw_style(draw, item).color;
}

static void survey_paint(const Paint *paint, Box box, Colors *colors) {
  Vec points[SURVEY_SAMPLES];
  Tone tones[COUNT_OF(points)];
  double pixel = greater(box_size(box), 1e-6) / 200;
  for (size_t i = 0, row = 0; i < COUNT_OF(points); i++, row = i / SURVEY_ACROSS)
    points[i] = (Vec){lerp(box.left, box.right, (double)(i % SURVEY_ACROSS) / (SURVEY_ACROSS - 1)),
                      lerp(box.top, box.bottom, (double)row / (SURVEY_ACROSS - 1))};
  paint_sample(paint, points, COUNT_OF(points), pixel, tones);
  for (size_t i = 0; i < COUNT_OF(points); i++)
    if (tones[i][3] >= 256) array_push(colors, color_pack(tone_color(tones[i])));
}

void survey_colors(const Draw *draw, Colors *colors) {
  Box box = draw->paint->kind ? shapes_bounds(draw->shapes) : BOX_EMPTY;
  if (!box_is_empty(box)) survey_paint(draw->paint, box, colors);
  for (size_t item = 0; !draw->paint->kind && item < shapes_count(draw->shapes); item++) {
    Rgba color = survey_item_color(draw, item);
    if (color && !shapes_item_is_empty(draw->shapes, item) &&
        (!colors->count || color != array_last(colors)))
      array_push(colors, color);
  }
}
