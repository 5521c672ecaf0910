#include "render/effects.h"

#include "field/moved.h"
#include "paint/blur.h"
#include "paint/field_paint.h"
#include "paint/moved.h"
#include "scene/extent.h"

LayerPaintSpec effects_source(const Device *device, const Layer *layer, Matrix matrix) {
  Vec density = device->density;
  return (LayerPaintSpec){.layer = *layer,
                          .extent = layer_content_extent(layer),
                          .to_pixels =
                              matrix_then(matrix, (Matrix){density.x, 0, 0, density.y, 0, 0}),
                          .samples = device->samples,
                          .tiles = device->tiles};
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

// A paint holds on to those that it is made from.
static void replace(Paint **paint, Paint *made) {
  object_drop(*paint);
  *paint = made;
}

Paint *effects_picture(const Device *device, LayerPaintSpec source, Box shown) {
  const Effects *all = &source.layer.effects;
  if (all->push_x) {
    source.reach = warp_reach(all->push_x, all->push_y, shown);
    source.oversampling = oversampling_for_warp(all, &source);
  }
  Paint *paint = device->paint_of_layer(&source);
  if (all->push_x) {
    replace(&paint, paint_warped(paint, all->push_x, all->push_y));
    paint->sharp |= source.oversampling > 1;
  }
  if (all->blur > 0) replace(&paint, paint_blurred(paint, all->blur));
  return paint;
}

Paint *effects_shadow(const Effects *all, const Paint *picture) {
  Paint *paint = object_keep(picture);
  Vec offset = all->shadow.offset;
  if (all->shadow.blur > 0) replace(&paint, paint_blurred(paint, all->shadow.blur));
  if (offset.x != 0 || offset.y != 0)
    replace(&paint, paint_moved(paint, (Matrix){1, 0, 0, 1, offset.x, offset.y}));
  replace(&paint, paint_silhouette(paint, all->shadow.color));
  return paint;
}

Paint *effects_mask(const Field *mask) {
  const Stop stops[] = {{.color = {1, 1, 1, 0}}, {.position = 1, .color = {1, 1, 1, 1}}};
  Ramp *ramp = ramp_new(stops, COUNT_OF(stops));
  Paint *paint = paint_field(ramp, &(Mapping){.high = 1}, mask);
  object_drop(ramp);
  return paint;
}
