#include "print/survey.h"

#include "geom/measure.h"
#include "render/plan.h"

static void survey_layer(const Layer *layer, const Scope *parent, bool for_pens, Surveyor *visit,
                         void *context) {
  Scope scope = {parent,
                 layer->depth == parent->plate_depth ? layer->name : parent->plate,
                 matrix_then(layer->matrix, parent->matrix),
                 NULL,
                 parent->visible,
                 parent->opacity * layer->opacity,
                 parent->blends || layer->blend,
                 layer_has_effects(layer) ? layer : parent->effects,
                 layer->plot ? layer->plot : parent->plot,
                 parent->plate_depth};
  if (scope.opacity == 0 || scope.plot == (for_pens ? PLOT_NEVER : PLOT_ONLY)) return;
  if (layer->clip) {
    scope.clip = shapes_moved(layer->clip, &scope.matrix);
    scope.visible = box_intersection(scope.visible, shapes_bounds(scope.clip));
  }
  for (const Node *node = layer->nodes.at;
       node < layer->nodes.at + layer->nodes.count && !box_is_empty(scope.visible); node++) {
    if (node->layer)
      survey_layer(node->layer, &scope, for_pens, visit, context);
    else
      visit(context, &scope, node);
  }
  object_drop(scope.clip);
}

void survey_scene(const Scene *scene, bool for_pens, Surveyor *visit, void *context) {
  double scale = page_millimetres(&scene->page);
  Scope page = {
      .matrix = {scale, 0, 0, scale, 0, 0}, .opacity = 1, .plate_depth = scene->top_depth + 1};
  page.visible = matrix_apply_box(&page.matrix, page_sheet(&scene->page));
  if (scene->layers.at[0]->nodes.count)
    survey_layer(scene->layers.at[0], &page, for_pens, visit, context);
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
