#include "print/picking.h"

#include "geom/curve.h"
#include "geom/measure.h"
#include "paint/shader.h"
#include "print/survey.h"

// A fainter mark, such as a grain over the whole sheet, does not hide what lies under it.
static const double HIDING_ALPHA = 0.35;

typedef struct {
  Vec point; // In millimetres, as is `reach`.
  double reach;
  const char *place;
  bool is_firm;
} Pick;

static bool item_is_hit(const Draw *draw, uint32_t item, Vec point, double reach) {
  if (draw->stroke)
    reach += per_item(draw->stroke->width, item) / 2 *
             (draw->stroke->profile ? draw->stroke->profile->most : 1);
  if (box_squared_gap(item_bounds(draw->shapes, item), point) > reach * reach) return false;
  Shapes *one = shapes_select(draw->shapes, &item, 1), *flat = shapes_flat(one);
  int winding = 0;
  bool is_near = false;
  FOR_CONTOURS (contour, flat, 0) {
    const Vec *points = contour_points(flat, contour);
    if (contour->closed) winding += ring_winding(points, contour->count, point);
    for (uint32_t i = 0; draw->stroke && i < contour_edges(contour); i++)
      is_near |= segment_distance(points[i], points[(i + 1) % contour->count], point) <= reach;
  }
  object_drop(flat);
  object_drop(one);
  return draw->stroke ? is_near : draw->even_odd ? winding % 2 : winding;
}

static void try_node(void *context, const Scope *scope, const Node *node) {
  Pick *pick = context;
  Matrix back = matrix_inverse(&scope->matrix);
  for (const Scope *outer = scope; outer; outer = outer->parent)
    if (outer->clip && !item_contains(outer->clip, 0, pick->point)) return;
  Vec point = matrix_apply(&back, pick->point);
  double reach = pick->reach * matrix_stretch(&back), alpha = 0;
  const Draw *draw = &node->draw;
  for (uint32_t item = 0; item < shapes_count(draw->shapes); item++)
    if (item_is_hit(draw, item, point, reach))
      alpha = greater(alpha, color_unpack(survey_item_color(draw, item)).a * scope->opacity);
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
  survey_scene(scene, false, try_node, &pick);
  return pick.place;
}
