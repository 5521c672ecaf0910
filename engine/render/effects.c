// A layer's effects, as steps that every format can draw. A warp or a blur turns what the layer
// holds into a paint. A shadow is a paint under it and a mask is one over it, so both leave its own
// marks as vectors.
#include "field/moved.h"
#include "paint/blur.h"
#include "paint/field_paint.h"
#include "paint/moved.h"
#include "render/planning.h"
#include "render/raster/layer_paint.h"
#include "scene/extent.h"

static LayerPaintSpec spec_for(const Plan *plan, const Layer *layer, Matrix matrix) {
  Vec density = plan->device.density;
  return (LayerPaintSpec){.layer = *layer,
                          .extent = layer_content_extent(layer),
                          .to_pixels =
                              matrix_then(matrix, (Matrix){density.x, 0, 0, density.y, 0, 0}),
                          .samples = plan->device.samples};
}

static bool adds_light(const Layer *layer) {
  if (layer_is_isolated(layer)) return layer->blend == BLEND_ADD;
  for (size_t i = 0; i < layer->nodes.count; i++)
    if (layer->nodes.at[i].layer && adds_light(layer->nodes.at[i].layer)) return true;
  return false;
}

Box plan_isolated(Plan *plan, const Layer *layer, Rgba background, Matrix matrix, Box visible) {
  size_t end = plan->device.is_raster ? 0 : layer->nodes.count;
  while (end && !(layer->nodes.at[end - 1].layer && adds_light(layer->nodes.at[end - 1].layer)))
    end--;
  if (!end) return plan_nodes(plan, layer, matrix, visible);
  Layer lit = *layer, rest = *layer;
  lit.nodes.count = end;
  rest.nodes.at += end;
  rest.nodes.count -= end;
  size_t first = plan->steps.count;
  Box outer = plan->added;
  plan->added = BOX_EMPTY;
  Box touched = plan_nodes(plan, &lit, matrix, visible), shown = plan->added;
  plan->added = outer;
  // On opaque paper the image hides the marks under it. Otherwise it must replace them all.
  if ((background & 255) != 255 && !box_is_empty(shown)) {
    plan->steps.count = first;
    shown = background & 255 ? visible : touched;
    if (background & 255) plan->background = 0;
  }
  Matrix back = matrix_inverse(&matrix);
  LayerPaintSpec spec = spec_for(plan, &lit, matrix);
  spec.background = background;
  shown = matrix_apply_box(&back, shown);
  if (background & 255)
    spec.extent = matrix_apply_box(&back, box_grown(visible, box_size(visible)));
  touched = box_union(
      touched, plan_paint(plan, plan_keep(plan, paint_of_layer(&spec)), shown, matrix, visible));
  return box_union(touched, plan_nodes(plan, &rest, matrix, visible));
}

static size_t open_group(Plan *plan, Matrix matrix, uint32_t mask) {
  static const Layer PLAIN = {.opacity = 1};
  array_push(&plan->steps, (Step){.kind = STEP_OPEN,
                                  .layer = &PLAIN,
                                  .matrix = matrix,
                                  .isolates = true,
                                  .mask = mask,
                                  .clip = plan->clip});
  return plan->steps.count - 1;
}

static Box close_group(Plan *plan, size_t opening, Box touched) {
  plan->steps.at[opening].box = touched;
  Step step = plan->steps.at[opening];
  step.kind = STEP_CLOSE;
  array_push(&plan->steps, step);
  return touched;
}

// How many times finer to draw a layer, so that its edges stay crisp where the warp stretches it.
// A large picture has pixels too small for that to show.
static double oversampling_for_warp(const Effects *all, const LayerPaintSpec *spec) {
  enum { MOST_PIXELS = 1 << 21, MOST_FACTOR = 3 };
  Box pixels = matrix_apply_box(&spec->to_pixels, spec->extent);
  double most = lesser(sqrt(MOST_PIXELS / box_width(pixels) / box_height(pixels)), MOST_FACTOR);
  if (box_is_empty(pixels) || !(most >= 2)) return 1;
  return floor(lesser(most, 0.5 + warp_stretch(all->push_x, all->push_y, spec->extent)));
}

// What the layer holds, warped and blurred.
static Paint *picture_of(Plan *plan, const Layer *layer, LayerPaintSpec spec, Box shown) {
  const Effects *all = &layer->effects;
  if (all->push_x) {
    spec.reach = warp_reach(all->push_x, all->push_y, shown);
    spec.oversampling = oversampling_for_warp(all, &spec);
  }
  Paint *paint = plan_keep(plan, paint_of_layer(&spec));
  if (all->push_x) {
    paint = plan_keep(plan, paint_warped(paint, all->push_x, all->push_y));
    paint->sharp |= spec.oversampling > 1;
  }
  return all->blur > 0 ? plan_keep(plan, paint_blurred(paint, all->blur)) : paint;
}

static Paint *shadow_of(Plan *plan, const Effects *all, Paint *picture) {
  Vec offset = all->shadow.offset;
  if (all->shadow.blur > 0) picture = plan_keep(plan, paint_blurred(picture, all->shadow.blur));
  if (offset.x != 0 || offset.y != 0)
    picture = plan_keep(plan, paint_moved(picture, (Matrix){1, 0, 0, 1, offset.x, offset.y}));
  return plan_keep(plan, paint_silhouette(picture, all->shadow.color));
}

static Paint *mask_of(Plan *plan, const Field *mask) {
  const Stop stops[] = {{.color = {1, 1, 1, 0}}, {.position = 1, .color = {1, 1, 1, 1}}};
  Ramp *ramp = plan_keep(plan, ramp_new(stops, COUNT_OF(stops)));
  return plan_keep(plan, paint_field(ramp, &(Mapping){.high = 1}, mask));
}

Box plan_effects(Plan *plan, const Layer *layer, Matrix matrix, Box visible) {
  if (!layer_has_effects(layer)) return plan_isolated(plan, layer, 0, matrix, visible);
  const Effects *all = &layer->effects;
  LayerPaintSpec spec = spec_for(plan, layer, matrix);
  Box extent = layer_picture_extent(layer, spec.extent), touched = BOX_EMPTY;
  Box shadow = all->shadow.color.a > 0 ? layer_shadow_extent(layer, extent) : BOX_EMPTY;
  size_t masked = 0;
  if (all->mask) {
    visible =
        plan_paint(plan, mask_of(plan, all->mask), box_union(extent, shadow), matrix, visible);
    if (box_is_empty(visible)) return visible;
    array_last(&plan->steps).is_mask = true;
    masked = open_group(plan, matrix, (uint32_t)plan->steps.count);
  }
  Matrix back = matrix_inverse(&matrix);
  Paint *picture = picture_of(plan, layer, spec, matrix_apply_box(&back, visible));
  if (!box_is_empty(shadow))
    touched = plan_paint(plan, shadow_of(plan, all, picture), shadow, matrix, visible);
  if (all->push_x || all->blur > 0) {
    touched = box_union(touched, plan_paint(plan, picture, extent, matrix, visible));
  } else {
    // Blends within the layer must not see its shadow.
    size_t opening = open_group(plan, matrix, 0);
    touched = box_union(touched,
                        close_group(plan, opening, plan_isolated(plan, layer, 0, matrix, visible)));
  }
  return all->mask ? close_group(plan, masked, touched) : touched;
}
