#include "render/vector/piles.h"

#include "geom/measure.h"
#include "render/style.h"
#include "scene/cover.h"

// Each coat may be off by half a level, and later coats cover a share of that error. So the errors
// of coats that are fainter than FAINT can add up to MOST_ERROR.
static const double MOST_ERROR = 4, FAINT = 0.5 / 4;

static double strongest_alpha(const Paint *paint) {
  const Object *owned = paint->owned;
  if (!owned || owned->type != &RAMP_TYPE) return 1;
  const Ramp *ramp = paint->owned;
  double most = 0;
  for (size_t i = 0; i < ramp->count; i++) most = greater(most, ramp->stops[i].color.a);
  return most;
}

static bool has_faint_items(const Scope *scope, const Draw *draw) {
  return draw_summarise(draw).least_alpha * scope->opacity * strongest_alpha(draw->paint) < FAINT;
}

// The first and the last square each way.
static Box squares_of(const Piles *piles, Box box) {
  double across = PILE_GRID / box_width(piles->view), down = PILE_GRID / box_height(piles->view);
  return (Box){floor(clamp(box.left * across, 0, PILE_GRID - 1)),
               floor(clamp(box.top * down, 0, PILE_GRID - 1)),
               floor(clamp(box.right * across, 0, PILE_GRID - 1)),
               floor(clamp(box.bottom * down, 0, PILE_GRID - 1))};
}

static void add_coats(void *context, const Scope *scope, const Node *node) {
  Piles *piles = context;
  const Draw *draw = &node->draw;
  if (!has_faint_items(scope, draw)) return;
  double strongest = scope->opacity * strongest_alpha(draw->paint);
  double share = fabs(matrix_determinant(&scope->matrix)) * PILE_GRID * PILE_GRID /
                 box_width(piles->view) / box_height(piles->view);
  for (size_t item = 0; item < shapes_count(draw->shapes); item++) {
    double alpha = draw_item_alpha(draw, item) * strongest;
    if (!(alpha > 0 && alpha < FAINT)) continue;
    double width = draw->stroke ? per_item(draw->stroke->width, item) : 0;
    Box box = box_intersection(
        scope->visible,
        matrix_apply_box(&scope->matrix, box_grown(item_bounds(draw->shapes, item), width / 2)));
    if (box_is_empty(box)) continue;
    Box squares = squares_of(piles, box);
    double area = draw->stroke ? item_length(draw->shapes, item) * width
                               : fabs(item_signed_area(draw->shapes, item));
    double each = lesser(1, area * share / (box_width(squares) + 1) / (box_height(squares) + 1));
    for (int row = (int)squares.top; row <= squares.bottom; row++)
      for (int col = (int)squares.left; col <= squares.right; col++) piles->coats[row][col] += each;
  }
}

void piles_find(Piles *piles, const Scene *scene, const Device *device) {
  *piles = (Piles){.view = device->view};
  scene_walk(scene, device->matrix, device->view, &(Walk){.visit = add_coats, .context = piles});
}

bool piles_hold(const Piles *piles, const Scope *scope, const Draw *draw, Box box) {
  Box squares = squares_of(piles, box);
  for (int row = (int)squares.top; row <= squares.bottom; row++)
    for (int col = (int)squares.left; col <= squares.right; col++)
      if (0.5 * piles->coats[row][col] > MOST_ERROR) return has_faint_items(scope, draw);
  return false;
}
