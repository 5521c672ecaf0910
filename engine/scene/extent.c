#include "scene/extent.h"

#include "field/compiled.h"
#include "field/moved.h"
#include "paint/blur.h"

static const Box EVERYWHERE = {-1e13, -1e13, 1e13, 1e13};

static Box draw_extent(const Draw *draw) {
  Box box = box_around(draw->shapes->points.at, draw->shapes->points.count);
  const Stroke *stroke = draw->stroke;
  if (!stroke) return box;
  double width =
      stroke->width.column ? column_summary(stroke->width.column)->high : stroke->width.constant;
  if (stroke->profile) width *= stroke->profile->most;
  return box_grown(box, greater(width, 0) / 2 * (stroke->join == JOIN_MITER ? MITER_LIMIT : 1.5));
}

static Box layer_extent(const Layer *layer) {
  if (layer->opacity == 0 || layer->plot == PLOT_ONLY) return BOX_EMPTY;
  Box box = layer_picture_extent(layer, layer_content_extent(layer));
  if (layer->effects.shadow.color.a > 0) box = box_union(box, layer_shadow_extent(layer, box));
  if (layer->clip)
    box = box_intersection(box, box_around(layer->clip->points.at, layer->clip->points.count));
  return matrix_apply_box(&layer->matrix, box);
}

Box layer_content_extent(const Layer *layer) {
  Box box = BOX_EMPTY;
  for (size_t i = 0; i < layer->nodes.count; i++) {
    const Node *node = &layer->nodes.at[i];
    box = box_union(box, node->layer ? layer_extent(node->layer) : draw_extent(&node->draw));
  }
  return box_intersection(box, EVERYWHERE);
}

static Interval reversed(Interval push) {
  return (Interval){-push.high, -push.low, push.may_miss};
}

Box layer_picture_extent(const Layer *layer, Box content) {
  const Effects *all = &layer->effects;
  if (all->push_x && !box_is_empty(content))
    content = warp_source(content, reversed(field_bound(all->push_x, EVERYWHERE)),
                          reversed(field_bound(all->push_y, EVERYWHERE)));
  return box_grown(content, BLUR_REACH * all->blur);
}

Box layer_shadow_extent(const Layer *layer, Box picture) {
  Vec offset = layer->effects.shadow.offset;
  return box_grown(matrix_apply_box(&(Matrix){1, 0, 0, 1, offset.x, offset.y}, picture),
                   BLUR_REACH * layer->effects.shadow.blur);
}
