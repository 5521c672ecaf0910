#include "render/plan.h"

#include "base/map.h"
#include "base/sort.h"
#include "render/trace.h"

Style draw_style(const Draw *draw, size_t item) {
  Rgba color = draw->paint->colors ? draw->paint->colors[item] : draw->paint->color;
  Rgba alpha = color_byte((color & 255) / 255.0 * per_item(draw->opacity, item));
  double width = draw->stroke ? per_item(draw->stroke->width, item) : 1;
  if (!alpha || !(width > 0)) return (Style){0};
  return (Style){(color & ~255U) | alpha, (float)width};
}

double step_reach(const Step *step, Style style) {
  const Stroke *stroke = step->draw.stroke;
  if (!stroke) return 0;
  double corner = stroke->join == JOIN_MITER  ? MITER_LIMIT
                  : stroke->cap == CAP_SQUARE ? M_SQRT2
                                              : 1;
  return greater(style.width * matrix_stretch(&step->matrix), HAIRLINE) / 2 * corner;
}

Box step_item_box(const Step *step, size_t item) {
  const Shapes *shapes = step->draw.shapes;
  Box box = BOX_EMPTY;
  FOR_CONTOURS (contour, shapes, item)
    box = box_union(box, box_around(contour_points(shapes, contour), contour->count));
  return box_grown(matrix_apply_box(&step->matrix, box),
                   step_reach(step, draw_style(&step->draw, item)));
}

static void *kept(Plan *plan, void *object) {
  array_push(&plan->objects, object);
  return object;
}

static void *kept_block(Plan *plan, void *block) {
  array_push(&plan->blocks, block);
  return block;
}

typedef struct {
  bool one_style, one_color, opaque;
  Style widest;
} StyleSummary;

static StyleSummary summarise_styles(const Draw *draw) {
  StyleSummary found = {true, true, true, {0}};
  bool varies =
      draw->paint->colors || draw->opacity.column || (draw->stroke && draw->stroke->width.column);
  for (size_t item = 0; item < shapes_count(draw->shapes) && (varies || item == 0); item++) {
    Style style = draw_style(draw, item);
    if (!style.color) continue;
    if (!found.widest.color) found.widest = style;
    found.one_style &= style_equal(style, found.widest);
    found.one_color &= style.color >> 8 == found.widest.color >> 8;
    found.opaque &= (style.color & 255) == 255;
    if (style.width > found.widest.width) found.widest = style;
  }
  return found;
}

uint32_t *draw_order_by_style(const Draw *draw) {
  size_t count = shapes_count(draw->shapes);
  uint64_t *groups = NEW(uint64_t, count);
  Map seen = {0};
  for (size_t item = 0; item < count; item++) {
    Style style = draw_style(draw, item);
    uint64_t key = 0;
    memcpy(&key, &style, sizeof key);
    groups[item] = map_get(&seen, key);
    if (groups[item] == NONE) map_put(&seen, key, (uint32_t)(groups[item] = seen.count));
  }
  uint32_t *order = sort_order(groups, count);
  map_free(&seen);
  memory_free(groups);
  return order;
}

static Box drawn_box(const Step *step, Style widest) {
  const Points *points = &step->draw.shapes->points;
  Box box = matrix_apply_box(&step->matrix, box_around(points->at, points->count));
  return box_grown(box, step_reach(step, widest) + 1);
}

// cairo's own stroker serves unless the stroke tapers, or is wider than its coordinates allow.
// Its dashes serve only while no line is cut short, which would shift them.
static void plan_stroke(Plan *plan, Step *step, StyleSummary found) {
  Draw *draw = &step->draw;
  const Device *device = &plan->device;
  step->joins = true;
  if (!found.one_style && (found.one_color || !found.opaque))
    step->order = kept_block(plan, draw_order_by_style(draw));
  if (draw->stroke->tapered || step_reach(step, found.widest) > TRACE_GUARD / 2) {
    draw->shapes = kept(plan, stroke_outlined(draw->shapes, draw->stroke));
    draw->stroke = NULL;
  } else if (draw->stroke->dash_count &&
             (device->is_raster ||
              !box_holds(box_grown(device->view, TRACE_GUARD), drawn_box(step, found.widest)))) {
    draw->shapes = kept(plan, stroke_dashed(draw->shapes, draw->stroke));
    draw->stroke = kept_block(plan, memory_copy(draw->stroke, 1, sizeof(Stroke)));
    draw->stroke->dash_count = 0;
  }
}

static void plan_fill(Plan *plan, Step *step, StyleSummary found) {
  Draw *draw = &step->draw;
  const Shapes *shapes = draw->shapes;
  if (shapes_count(shapes) == 1) return;
  // Glyphs and the like are not tidy, but a paint's image should still be made once for them all.
  bool unites = found.opaque && !draw->even_odd && (shapes->tidy || draw->paint->kind);
  step->joins = shapes->disjoint || unites;
  if (!found.one_style && shapes->disjoint) {
    step->seams = SEAMS_TILED;
    if (!plan->device.is_raster) step->order = kept_block(plan, draw_order_by_style(draw));
  } else if (found.opaque && !draw->even_odd && !(found.one_style && step->joins)) {
    step->seams = SEAMS_POSSIBLE;
  }
  if (step->joins || step->seams) draw->shapes = kept(plan, shapes_upright(shapes));
}

static Box plan_draw(Plan *plan, const Draw *draw, Matrix matrix, Box visible) {
  Step step = {.kind = STEP_DRAW, .draw = *draw, .matrix = matrix, .clip = plan->clip};
  StyleSummary found = summarise_styles(draw);
  if (!found.widest.color) return BOX_EMPTY;
  if (draw->stroke)
    plan_stroke(plan, &step, found);
  else
    plan_fill(plan, &step, found);
  step.box = box_intersection(visible, drawn_box(&step, found.widest));
  if (!box_is_empty(step.box)) array_push(&plan->steps, step);
  return step.box;
}

static bool is_plain_tile(const Node *node) {
  const Draw *draw = &node->draw;
  return !node->layer && !draw->stroke && !draw->even_odd && !draw->paint->kind &&
         shapes_count(draw->shapes) == 1 && draw->shapes->points.count <= 1024 &&
         (draw_style(draw, 0).color & 255) == 255;
}

// Opaque fills in a row become one set, so that cells filled one by one show no seams either.
static Draw gather_tiles(Plan *plan, const Node *nodes, size_t count) {
  Shapes *shapes = kept(plan, shapes_new());
  Rgba *colors = NEW(Rgba, count);
  shapes->tidy = true;
  for (size_t i = 0; i < count; i++) {
    shapes_add_contours(shapes, nodes[i].draw.shapes, 0);
    shapes_end_item(shapes);
    shapes->tidy &= nodes[i].draw.shapes->tidy;
    colors[i] = draw_style(&nodes[i].draw, 0).color;
  }
  return (Draw){shapes, kept(plan, paint_per_item(colors, count)), {NULL, 1}, NULL, false};
}

static Box plan_layer(Plan *plan, const Layer *layer, Matrix matrix, Box visible);

static Box plan_nodes(Plan *plan, const Layer *layer, Matrix matrix, Box visible) {
  Box touched = BOX_EMPTY;
  for (size_t i = 0, run = 1; i < layer->nodes.count; i += run) {
    const Node *node = &layer->nodes.at[i];
    for (run = 1; i + run < layer->nodes.count && is_plain_tile(node) && is_plain_tile(node + run);)
      run++;
    Draw draw = run > 1 ? gather_tiles(plan, node, run) : node->draw;
    touched = box_union(touched, node->layer ? plan_layer(plan, node->layer, matrix, visible)
                                             : plan_draw(plan, &draw, matrix, visible));
  }
  return touched;
}

static Box plan_layer(Plan *plan, const Layer *layer, Matrix matrix, Box visible) {
  Step step = {.kind = STEP_OPEN,
               .layer = layer,
               .clip = plan->clip,
               .draw.shapes = (Shapes *)layer->clip,
               .matrix = matrix_then(layer->matrix, matrix)};
  if (layer->clip) visible = box_intersection(visible, drawn_box(&step, (Style){0}));
  if (layer->opacity == 0 || matrix_determinant(&step.matrix) == 0) visible = BOX_EMPTY;
  size_t opening = plan->steps.count;
  array_push(&plan->steps, step);
  if (layer->clip) plan->clip = (uint32_t)opening;
  if (!box_is_empty(visible))
    step.box = plan_nodes(plan, layer, step.matrix, visible);
  else
    step.box = BOX_EMPTY;
  plan->clip = step.clip;
  plan->steps.at[opening].box = step.box;
  step.kind = STEP_CLOSE;
  array_push(&plan->steps, step);
  return step.box;
}

Plan plan_make(const Scene *scene, Device device) {
  Plan plan = {.device = device, .clip = NONE, .background = scene->page.background};
  plan_nodes(&plan, scene->layers.at[0], device.matrix, device.view);
  return plan;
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
