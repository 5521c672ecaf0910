#include "scene/walk.h"

#include "geom/measure.h"
#include "scene/cover.h"

// A matrix that flattens the plane leaves no area, and cannot be inverted.
static bool keeps_area(const Matrix *matrix) {
  return isnormal(matrix_determinant(matrix));
}

bool layer_shows(const Layer *layer, Audience audience) {
  return layer->opacity > 0 &&
         layer->plot != (audience == AUDIENCE_PENS ? PLOT_NEVER : PLOT_ONLY) &&
         keeps_area(&layer->matrix) && (!layer->clip || layer->clip->points.count);
}

bool scope_enter(const Scope *outer, const Layer *layer, Audience audience, Scope *inner) {
  *inner = (Scope){.parent = outer,
                   .matrix = matrix_then(layer->matrix, outer->matrix),
                   .visible = outer->visible,
                   .opacity = outer->opacity * layer->opacity,
                   .blends = outer->blends || layer->blend,
                   .effects = layer_has_effects(layer) ? layer : outer->effects,
                   .plot = layer->plot ? layer->plot : outer->plot,
                   .plate = layer->depth == outer->plate_depth ? layer->name : outer->plate,
                   .plate_depth = outer->plate_depth};
  if (!layer_shows(layer, audience) || !keeps_area(&inner->matrix)) return false;
  if (layer->clip) {
    Box clip = box_around(layer->clip->points.at, layer->clip->points.count);
    inner->visible = box_intersection(inner->visible, matrix_apply_box(&inner->matrix, clip));
  }
  return !box_is_empty(inner->visible);
}

static Shapes *clip_area(const Shapes *clip, const Matrix *matrix) {
  Draw fill = {.shapes = fill_outlines(clip)};
  Shapes *area = fill_areas(&fill, matrix);
  object_drop(fill.shapes);
  return area;
}

static void walk_layer(const Walk *walk, const Layer *layer, Scope *scope) {
  if (layer->clip) {
    scope->clip = clip_area(layer->clip, &scope->matrix);
    // The clip itself has tighter bounds than its turned box.
    scope->visible = box_intersection(scope->visible, shapes_bounds(scope->clip));
  }
  size_t count = box_is_empty(scope->visible) ? 0 : layer->nodes.count;
  for (size_t i = 0; i < count; i++) {
    const Node *node = &layer->nodes.at[walk->from_top ? count - 1 - i : i];
    Scope inner;
    if (node->layer && !scope_enter(scope, node->layer, walk->audience, &inner)) continue;
    if (!node->layer || (walk->stops_at_effects && layer_has_effects(node->layer)))
      walk->visit(walk->context, scope, node);
    else
      walk_layer(walk, node->layer, &inner);
  }
  object_drop(scope->clip);
}

void scene_walk(const Scene *scene, Matrix matrix, Box visible, const Walk *walk) {
  Scope root = scope_root(matrix, visible), canvas;
  root.plate_depth += scene->top_depth;
  if (scope_enter(&root, scene->layers.at[0], walk->audience, &canvas))
    walk_layer(walk, scene->layers.at[0], &canvas);
}
