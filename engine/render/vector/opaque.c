#include "render/vector/opaque.h"

#include "paint/moved.h"
#include "render/effects.h"
#include "scene/cover.h"
#include "scene/extent.h"
#include "scene/window.h"

enum { MOST_BOXES = 64 };

bool draw_is_solid(const Draw *draw, const Scope *scope) {
  return !scope_mixes(scope) && !draw->paint->kind && draw_is_opaque(draw);
}

static bool is_opaque_gradient(const Draw *draw, const Scope *scope) {
  return !scope_mixes(scope) && draw->paint->gradient && draw_is_opaque(draw);
}

typedef struct {
  ARRAY(Box) boxes; // Round the marks above that mix.
  void (*visit)(void *context, const Draw *draw);
  void *context;
} SolidSearch;

static void find_exposed(void *context, const Scope *scope, const Node *node) {
  SolidSearch *search = context;
  Box box = matrix_apply_box(&scope->matrix, node_extent(node));
  bool is_exposed = !node->layer && draw_is_solid(&node->draw, scope);
  if (!is_exposed && search->boxes.count < MOST_BOXES) array_push(&search->boxes, BOX_EMPTY);
  if (!is_exposed) array_last(&search->boxes) = box_union(array_last(&search->boxes), box);
  for (size_t k = 0; is_exposed && k < search->boxes.count; k++)
    is_exposed = !box_touches(search->boxes.at[k], box);
  if (is_exposed) search->visit(search->context, &node->draw);
}

void scene_each_solid(const Scene *scene, void (*visit)(void *context, const Draw *draw),
                      void *context) {
  SolidSearch search = {.visit = visit, .context = context};
  scene_walk(
      scene, MATRIX_IDENTITY, BOX_EVERYWHERE,
      &(Walk){
          .from_top = true, .stops_at_effects = true, .visit = find_exposed, .context = &search});
  array_free(&search.boxes);
}

typedef struct {
  Scene *scene;
  PaintChooser *choose;
  void *context;
} Repainting;

static void repaint(const Repainting *job, size_t into, const Layer *layer, const Scope *scope) {
  for (const Node *node = layer->nodes.at; node < layer->nodes.at + layer->nodes.count; node++) {
    const Layer *inner = node->layer;
    Scope entered;
    if (inner && !scope_enter(scope, inner, AUDIENCE_PICTURE, &entered)) continue;
    if (inner && !layer_has_effects(inner)) {
      Layer plain = {.clip = inner->clip, .matrix = inner->matrix, .opacity = 1};
      repaint(job, scene_add_empty_copy(job->scene, into, plain), inner, &entered);
      continue;
    }
    Draw draw = node->draw;
    Box box = inner || draw.paint->spills ? node_extent(node) : BOX_EMPTY;
    if (inner ? box_is_empty(box) : !draw_summarise(&draw).widest.color) continue;
    if (!box_is_empty(box)) draw = (Draw){.shapes = box_shape(box_grown(box, box_size(box) / 500))};
    draw.paint = job->choose(job->context, inner ? NULL : &node->draw, scope);
    draw.opacity = inner || !draw_is_solid(&node->draw, scope) ? (PerItem){NULL, 1} : draw.opacity;
    scene_add_draw(job->scene, into, &draw, node->place);
    object_drop(draw.paint);
    if (!box_is_empty(box)) object_drop(draw.shapes);
  }
}

Scene *scene_repainted(const Scene *scene, Rgba background, PaintChooser *choose, void *context) {
  Repainting job = {scene_new(scene->page), choose, context};
  job.scene->page.background = background;
  Scope root = scope_root(MATRIX_IDENTITY, BOX_EVERYWHERE);
  repaint(&job, 0, scene->layers.at[0], &root);
  return job.scene;
}

Rgba rgba_on_white(Rgba color) {
  Color c = color_unpack(color);
  return color_pack((Color){lerp(1, c.r, c.a), lerp(1, c.g, c.a), lerp(1, c.b, c.a), 1});
}

static Paint *choose_finished(void *finished, const Draw *draw, const Scope *scope) {
  if (draw && (draw_is_solid(draw, scope) || is_opaque_gradient(draw, scope)))
    return object_keep(draw->paint);
  return matrix_equal(&scope->matrix, &MATRIX_IDENTITY)
             ? object_keep(finished)
             : paint_moved(finished, matrix_inverse(&scope->matrix));
}

static void leave_out(void *context, const Draw *draw) {
  (void)context;
  object_drop(draw->opacity.column);
  ((Draw *)draw)->opacity = (PerItem){NULL, 0};
}

// The finished picture lacks the solid marks on top, so that their edges have no fringe of its
// inks.
const Scene *scene_made_opaque(const Picture *picture, const Device *device, Scenes *made) {
  const Scene *scene = picture->scene;
  Scene *under = scene_new(scene->page);
  array_push(made, under);
  Box sheet = page_sheet(&scene->page);
  // Blends see the page's own background. Bare paper shows through only afterwards.
  bool is_opaque = page_is_opaque(&scene->page);
  Shapes *all = box_shape(box_grown(sheet, box_size(sheet)));
  Draw ground = {all, paint_solid(scene->page.background), {NULL, 1}, NULL, false};
  size_t page =
      is_opaque ? 0
                : scene_add_layer(under, 0,
                                  &(Layer){.clip = all, .matrix = MATRIX_IDENTITY, .opacity = 1});
  if (!is_opaque) scene_add_draw(under, page, &ground, NULL);
  object_drop(ground.paint);
  object_drop(all);
  scene_add_copy(under, page, scene->layers.at[0]);
  scene_each_solid(under, leave_out, NULL);
  LayerPaintSpec spec = effects_source(device, under->layers.at[0], device->matrix);
  spec.extent = box_grown(sheet, box_size(sheet));
  spec.background = is_opaque ? scene->page.background : 0xffffffff;
  Paint *finished = device->paint_of_layer(&spec);
  // A spot's plate lies over the other inks, so it has no paper.
  Rgba paper = picture->is_spot ? 0 : rgba_on_white(scene->page.background);
  array_push(made, scene_repainted(scene, paper, choose_finished, finished));
  object_drop(finished);
  return array_last(made);
}
