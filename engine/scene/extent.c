#include "scene/extent.h"

#include "field/compiled.h"
#include "field/moved.h"
#include "paint/blur.h"
#include "scene/walk.h"

double stroke_radius(const Stroke *stroke, double width) {
  return greater(width, 0) / 2 * (stroke->profile ? stroke->profile->most : 1);
}

double stroke_reach(const Stroke *stroke, double width) {
  double corner = stroke->join == JOIN_MITER  ? MITER_LIMIT
                  : stroke->cap == CAP_SQUARE ? M_SQRT2
                                              : 1;
  return stroke_radius(stroke, width) * corner;
}

Box draw_extent(const Draw *draw) {
  Box box = box_around(draw->shapes->points.at, draw->shapes->points.count);
  const Stroke *stroke = draw->stroke;
  if (!stroke) return box;
  PerItem width = stroke->width;
  return box_grown(box, stroke_reach(stroke, width.column ? column_summary(width.column)->high
                                                          : width.constant));
}

static Box layer_extent(const Layer *layer) {
  if (!layer_shows(layer, AUDIENCE_PICTURE)) return BOX_EMPTY;
  Box box = layer_picture_extent(layer, layer_content_extent(layer));
  if (layer->effects.shadow.color.a > 0) box = box_union(box, layer_shadow_extent(layer, box));
  if (layer->clip)
    box = box_intersection(box, box_around(layer->clip->points.at, layer->clip->points.count));
  return matrix_apply_box(&layer->matrix, box);
}

Box node_extent(const Node *node) {
  return box_intersection(node->layer ? layer_extent(node->layer) : draw_extent(&node->draw),
                          BOX_EVERYWHERE);
}

Box layer_content_extent(const Layer *layer) {
  Box box = BOX_EMPTY;
  for (size_t i = 0; i < layer->nodes.count; i++)
    box = box_union(box, node_extent(&layer->nodes.at[i]));
  return box;
}

static Interval reversed(Interval push) {
  return (Interval){-push.high, -push.low, push.may_miss};
}

Box layer_picture_extent(const Layer *layer, Box content) {
  const Effects *all = &layer->effects;
  if (all->push_x && !box_is_empty(content))
    content = warp_source(content, reversed(field_bound(all->push_x, BOX_EVERYWHERE)),
                          reversed(field_bound(all->push_y, BOX_EVERYWHERE)));
  return box_grown(content, BLUR_REACH * all->blur);
}

Box layer_shadow_extent(const Layer *layer, Box picture) {
  Vec offset = layer->effects.shadow.offset;
  return box_grown(matrix_apply_box(&(Matrix){1, 0, 0, 1, offset.x, offset.y}, picture),
                   BLUR_REACH * layer->effects.shadow.blur);
}
