#include "print/picking.h"

#include "geom/measure.h"
#include "paint/shader.h"
#include "print/survey.h"
#include "scene/cover.h"

// A fainter mark, such as a grain over the whole sheet, does not hide what lies under it.
static const double HIDING_ALPHA = 0.35;

typedef struct {
  Vec point; // In millimetres, as is `reach`.
  double reach;
  const char *place;
  bool is_firm;
} Pick;

static void try_node(void *context, const Scope *scope, const Node *node) {
  Pick *pick = context;
  Matrix back = matrix_inverse(&scope->matrix);
  for (const Scope *outer = scope; outer; outer = outer->parent)
    if (outer->clip && !item_contains(outer->clip, 0, pick->point)) return;
  Vec point = matrix_apply(&back, pick->point);
  double reach = pick->reach * matrix_stretch(&back), alpha = 0;
  const Draw *draw = &node->draw;
  for (uint32_t item = 0; item < shapes_count(draw->shapes); item++)
    if (draw_item_covers(draw, item, point, reach))
      alpha = greater(alpha, draw_item_alpha(draw, item) * scope->opacity);
  if (alpha > 0 && draw->paint->kind) {
    Tone tone;
    paint_sample(draw->paint, &point, 1, reach, &tone);
    alpha *= tone_color(tone).a;
  }
  if (!(alpha > 0) || !node->place || (pick->is_firm && alpha < HIDING_ALPHA)) return;
  pick->place = node->place;
  pick->is_firm = alpha >= HIDING_ALPHA;
}

const char *scene_pick(const Scene *scene, Vec point, double reach) {
  double scale = page_millimetres(&scene->page);
  Pick pick = {vec_scale(point, scale), reach * scale, scene->place, false};
  survey_scene(scene, AUDIENCE_PICTURE, try_node, &pick);
  return pick.place;
}
