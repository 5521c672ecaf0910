#include "render/plan.h"

#include "geom/curve.h"
#include "geom/disjoint.h"
#include "render/effects.h"
#include "render/gather.h"
#include "render/oversample.h"
#include "render/trace.h"
#include "scene/extent.h"
#include "scene/walk.h"

// The plan takes over the object, and gives it back.
static void *plan_keep(Plan *plan, void *object) {
  array_push(&plan->objects, object);
  return object;
}

static void *kept_block(Plan *plan, void *block) {
  array_push(&plan->blocks, block);
  return block;
}

static Box drawn_box(const Step *step, Style widest) {
  const Points *points = &step->draw.shapes->points;
  Box box = matrix_apply_box(&step->matrix, box_around(points->at, points->count));
  return box_grown(box, step_reach(step, widest) + 1);
}

static bool has_dots(const Shapes *shapes) {
  for (const Contour *one = shapes->contours.at; one < shapes->contours.at + shapes->contours.count;
       one++)
    if (box_size(box_around(contour_points(shapes, one), one->count)) == 0) return true;
  return false;
}

// cairo's own stroker serves unless the stroke tapers, or is wider than its coordinates allow.
// Dashes and square dots are made here, because viewers differ on them.
static void plan_stroke(Plan *plan, Step *step, StyleSummary found) {
  Draw *draw = &step->draw;
  step->joins = true;
  if (!found.one_style && (found.one_color || !found.opaque))
    step->order = kept_block(plan, draw_order_by_style(draw));
  if (stroke_varies(draw->stroke) || step_reach(step, found.widest) > TRACE_GUARD / 2) {
    draw->shapes = plan_keep(plan, stroke_outlined(draw->shapes, draw->stroke));
    draw->stroke = NULL;
  } else if (draw->stroke->dash_count ||
             (draw->stroke->cap == CAP_SQUARE && has_dots(draw->shapes))) {
    draw->shapes = plan_keep(plan, stroke_dashed_with_caps(draw->shapes, draw->stroke));
    draw->stroke = kept_block(plan, memory_copy(draw->stroke, 1, sizeof(Stroke)));
    draw->stroke->dash_count = 0;
    if (draw->stroke->cap == CAP_SQUARE) draw->stroke->cap = CAP_BUTT;
  }
}

static void plan_fill(Plan *plan, Step *step, StyleSummary found) {
  Draw *draw = &step->draw;
  const Shapes *shapes = draw->shapes;
  if (shapes_count(shapes) == 1) return;
  bool disjoint = shapes->disjoint || (!found.opaque && found.most_alpha > SEAMS_SHOW_ABOVE &&
                                       !draw->even_odd && shapes_tile_an_area(shapes));
  step->joins = disjoint || (found.opaque && !draw->even_odd && shapes->tidy);
  if (!found.one_style && disjoint) {
    step->seams = SEAMS_TILED;
    if (!plan->device.is_raster) step->order = kept_block(plan, draw_order_by_style(draw));
  } else if (found.opaque && !draw->even_odd && !(found.one_style && step->joins)) {
    step->seams = SEAMS_POSSIBLE;
  }
  if (step->joins || step->seams) draw->shapes = plan_keep(plan, shapes_upright(shapes));
}

// Here and below, `matrix` leads from a layer's own coordinates to the device, `visible` is on the
// device, and the result is the box that is touched. This fills the pixels round a box of the
// paint's own coordinates. It adds no step if none is visible.
static Box plan_paint(Plan *plan, const Paint *paint, Box box, Matrix matrix, Box visible) {
  Vec density = plan->device.density;
  Matrix to_pixels = {density.x, 0, 0, density.y, 0, 0}, back = matrix_inverse(&to_pixels);
  box = box_grown(matrix_apply_box(&to_pixels, matrix_apply_box(&matrix, box)), 2);
  box = box_intersection(box, box_grown(matrix_apply_box(&to_pixels, visible), 2));
  box = matrix_apply_box(&back,
                         (Box){floor(box.left), floor(box.top), ceil(box.right), ceil(box.bottom)});
  Step step = {.kind = STEP_DRAW,
               .matrix = matrix,
               .box = box_intersection(box, visible),
               .is_effect = true,
               .clip = plan->clip};
  if (box_is_empty(step.box)) return step.box;
  Shapes *rect = shapes_new();
  shapes_add_rect(rect, box);
  shapes_end_item(rect);
  back = matrix_inverse(&matrix);
  step.draw =
      (Draw){plan_keep(plan, shapes_moved(rect, &back)), (Paint *)paint, {NULL, 1}, NULL, false};
  object_drop(rect);
  array_push(&plan->steps, step);
  return step.box;
}

static Box plan_draw(Plan *plan, const Draw *draw, const char *place, Matrix matrix, Box visible) {
  if (draw->paint->spills)
    return plan_paint(plan, draw->paint,
                      box_around(draw->shapes->points.at, draw->shapes->points.count), matrix,
                      visible);
  Step step = {.kind = STEP_DRAW,
               .draw = *draw,
               .place = place,
               .matrix = matrix,
               .clip = plan->clip,
               .is_draft = plan->device.samples == SAMPLES_DRAFT};
  StyleSummary found = draw_summarise(draw);
  if (!found.widest.color) return BOX_EMPTY;
  if (draw->stroke)
    plan_stroke(plan, &step, found);
  else
    plan_fill(plan, &step, found);
  step.box = box_intersection(visible, drawn_box(&step, found.widest));
  if (box_is_empty(step.box)) return step.box;
  if (step.is_draft && step.seams == SEAMS_POSSIBLE) step.seams = SEAMS_NONE;
  if (plan->device.is_raster && !step.is_draft) step.oversampling = oversampling_for(&step, found);
  array_push(&plan->steps, step);
  return step.box;
}

// Fills that never overlap, each with a paint of its own. A raster adds them up in a layer.
static Box plan_mosaic(Plan *plan, const Node *nodes, const Gathered *run, Matrix matrix,
                       Box visible) {
  static const Layer PLAIN = {.opacity = 1};
  Step step = {.kind = STEP_OPEN,
               .layer = &PLAIN,
               .matrix = matrix,
               .box = BOX_EMPTY,
               .seams = SEAMS_TILED,
               .isolates = plan->device.is_raster,
               .clip = plan->clip};
  size_t opening = plan->steps.count;
  array_push(&plan->steps, step);
  if (!plan->device.is_raster) {
    Step lines = {.kind = STEP_UNDERLAY, .draw = run->draw, .matrix = matrix};
    lines.draw.paint = plan_keep(plan, gather_typical_colors(nodes, run->count));
    lines.box = drawn_box(&lines, (Style){0});
    array_push(&plan->steps, lines);
  }
  for (const Node *node = nodes; node < nodes + run->count; node++)
    step.box = box_union(step.box, plan_draw(plan, &node->draw, node->place, matrix, visible));
  plan->steps.at[opening].box = step.box;
  step.kind = STEP_CLOSE;
  array_push(&plan->steps, step);
  return step.box;
}

// Returns how many of the nodes it has taken care of.
static size_t plan_kept(Plan *plan, const Node *nodes, size_t count, Matrix matrix, Box visible) {
  if (!plan->device.batches) return 0;
  KeptBatches kept = plan->device.keep_batches(&plan->device, nodes, count, matrix);
  if (kept.count)
    array_push(&plan->steps, (Step){.kind = STEP_KEPT,
                                    .layer = nodes->layer,
                                    .box = visible,
                                    .kept = kept.image,
                                    .clip = plan->clip});
  return kept.count;
}

static Box plan_layer(Plan *plan, const Layer *layer, Matrix matrix, Box visible);

static Box plan_nodes(Plan *plan, const Layer *layer, Matrix matrix, Box visible) {
  Box touched = BOX_EMPTY;
  Gatherer gatherer = {.nodes = layer->nodes.at, .count = layer->nodes.count};
  for (size_t i = 0; i < layer->nodes.count;) {
    const Node *node = &layer->nodes.at[i];
    size_t kept = plan_kept(plan, node, layer->nodes.count - i, matrix, visible);
    if (kept) {
      touched = box_union(touched, visible);
      i += kept;
      continue;
    }
    Gathered run = gather_fills(&gatherer, i);
    if (run.count > 1) {
      plan_keep(plan, run.draw.shapes);
      plan_keep(plan, run.draw.paint);
      plan_keep(plan, (void *)run.draw.opacity.column);
    }
    touched = box_union(touched, node->layer ? plan_layer(plan, node->layer, matrix, visible)
                                 : run.draw.paint
                                     ? plan_draw(plan, &run.draw, node->place, matrix, visible)
                                     : plan_mosaic(plan, node, &run, matrix, visible));
    i += run.count;
  }
  return touched;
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

// A warp or a blur turns what the layer holds into a paint. A shadow is a paint under it and a mask
// is one over it, so both leave its own marks as vectors.
static Box plan_effects(Plan *plan, const Layer *layer, Matrix matrix, Box visible) {
  if (!layer_has_effects(layer)) return plan_nodes(plan, layer, matrix, visible);
  const Effects *all = &layer->effects;
  LayerPaintSpec spec = effects_source(&plan->device, layer, matrix);
  Box extent = layer_picture_extent(layer, spec.extent), touched = BOX_EMPTY;
  Box shadow = all->shadow.color.a > 0 ? layer_shadow_extent(layer, extent) : BOX_EMPTY;
  size_t masked = 0;
  if (all->mask) {
    visible = plan_paint(plan, plan_keep(plan, effects_mask(all->mask)), box_union(extent, shadow),
                         matrix, visible);
    if (box_is_empty(visible)) return visible;
    array_last(&plan->steps).is_mask = true;
    masked = open_group(plan, matrix, (uint32_t)plan->steps.count);
  }
  Matrix back = matrix_inverse(&matrix);
  Paint *picture =
      plan_keep(plan, effects_picture(&plan->device, spec, matrix_apply_box(&back, visible)));
  if (!box_is_empty(shadow))
    touched =
        plan_paint(plan, plan_keep(plan, effects_shadow(all, picture)), shadow, matrix, visible);
  if (all->push_x || all->blur > 0) {
    touched = box_union(touched, plan_paint(plan, picture, extent, matrix, visible));
  } else {
    // Blends within the layer must not see its shadow.
    size_t opening = open_group(plan, matrix, 0);
    touched =
        box_union(touched, close_group(plan, opening, plan_nodes(plan, layer, matrix, visible)));
  }
  return all->mask ? close_group(plan, masked, touched) : touched;
}

static Box plan_layer(Plan *plan, const Layer *layer, Matrix matrix, Box visible) {
  if (layer->plot == PLOT_ONLY) return BOX_EMPTY;
  Step step = {.kind = STEP_OPEN,
               .layer = layer,
               .isolates = layer_is_isolated(layer),
               .clip = plan->clip,
               .draw.shapes = (Shapes *)layer->clip,
               .matrix = matrix_then(layer->matrix, matrix)};
  // A clip's edge is anti-aliased, so it lets through a little more than its box.
  Scope outer = scope_root(matrix, box_grown(visible, 1)), inner;
  visible = scope_enter(&outer, layer, AUDIENCE_PICTURE, &inner)
                ? box_intersection(visible, box_grown(inner.visible, 1))
                : BOX_EMPTY;
  size_t opening = plan->steps.count;
  array_push(&plan->steps, step);
  if (layer->clip) plan->clip = (uint32_t)opening;
  step.box = box_is_empty(visible) ? BOX_EMPTY
             : step.isolates       ? plan_effects(plan, layer, step.matrix, visible)
                                   : plan_nodes(plan, layer, step.matrix, visible);
  plan->clip = step.clip;
  plan->steps.at[opening].box = step.box;
  step.kind = STEP_CLOSE;
  array_push(&plan->steps, step);
  return step.box;
}

Plan plan_make_from(const Layer *layer, Rgba background, Device device) {
  Plan plan = {.device = device, .clip = NONE, .background = background};
  plan_nodes(&plan, layer, device.matrix, device.view);
  return plan;
}

Plan plan_make(const Scene *scene, Device device) {
  return plan_make_from(scene->layers.at[0], scene->page.background, device);
}

void plan_free(Plan *plan) {
  for (size_t i = 0; i < plan->objects.count; i++) object_drop(plan->objects.at[i]);
  for (size_t i = 0; i < plan->blocks.count; i++) memory_free(plan->blocks.at[i]);
  array_free(&plan->objects);
  array_free(&plan->blocks);
  array_free(&plan->steps);
  map_free(&plan->costly_uses);
  preparations_free(&plan->preparations);
}
