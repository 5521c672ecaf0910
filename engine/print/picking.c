#include "print/picking.h"

#include "geom/measure.h"
#include "paint/shader.h"
#include "print/survey.h"
#include "scene/cover.h"

// A fainter mark, such as a grain over the whole sheet, does not hide what lies under it.
static const double HIDING_ALPHA = 0.35;

typedef struct {
  const char *place;
  double alpha;
  bool is_exact;
} Hit;

typedef struct {
  Vec point; // In millimetres, as is `reach`.
  double reach;
  ARRAY(Hit) hits; // From the bottom up.
} Pick;

static double alpha_at(const Draw *draw, Vec point, double reach) {
  double alpha = 0;
  for (uint32_t item = 0; item < shapes_count(draw->shapes); item++)
    if (draw_item_covers(draw, item, point, reach))
      alpha = greater(alpha, draw_item_alpha(draw, item));
  return alpha;
}

static void try_node(void *context, const Scope *scope, const Node *node) {
  Pick *pick = context;
  Matrix back = matrix_inverse(&scope->matrix);
  for (const Scope *outer = scope; outer; outer = outer->parent)
    if (outer->clip && !item_contains(outer->clip, 0, pick->point)) return;
  Vec point = matrix_apply(&back, pick->point);
  double reach = pick->reach * matrix_stretch(&back),
         alpha = alpha_at(&node->draw, point, reach) * scope->opacity;
  if (alpha > 0 && node->draw.paint->kind) {
    Tone tone;
    paint_sample(node->draw.paint, &point, 1, reach, &tone);
    alpha *= tone[3] / (double)TONE_FULL;
  }
  if (alpha > 0 && node->place)
    array_push(&pick->hits, (Hit){node->place, alpha, alpha_at(&node->draw, point, reach / 8) > 0});
}

static void add_place(Picked *picked, const char *place) {
  size_t i = 0;
  while (i < COUNT_OF(picked->places) && picked->places[i] && picked->places[i] != place) i++;
  if (i < COUNT_OF(picked->places)) picked->places[i] = place;
}

Picked scene_pick(const Scene *scene, Vec point, double reach) {
  double scale = page_millimetres(&scene->page);
  Pick pick = {vec_scale(point, scale), reach * scale, {0}};
  survey_scene(scene, AUDIENCE_PICTURE, try_node, &pick);
  size_t lowest = pick.hits.count;
  while (lowest && !(pick.hits.at[lowest - 1].is_exact && pick.hits.at[lowest - 1].alpha > 0.99))
    lowest--;
  Picked picked = {0};
  // Marks that hide what is under them come first, then those that pass near, and faint ones last.
  for (int rank = 0; rank < 3; rank++)
    for (size_t i = pick.hits.count; i-- > lowest - (lowest > 0);) {
      Hit hit = pick.hits.at[i];
      if (rank == (hit.alpha < HIDING_ALPHA ? 2 : !hit.is_exact)) add_place(&picked, hit.place);
    }
  if (!lowest) add_place(&picked, scene->place);
  array_free(&pick.hits);
  return picked;
}
