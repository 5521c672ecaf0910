#include "print/press.h"

#include "paint/moved.h"
#include "print/plates.h"
#include "print/survey.h"
#include "render/raster/layer_paint.h"
#include "render/raster/raster.h"
#include "scene/cover.h"
#include "scene/extent.h"
#include "scene/window.h"

enum { MOST_BOXES = 64 };

static bool is_solid(const Draw *draw, const Scope *scope) {
  return !scope_mixes(scope) && !draw->paint->kind && draw_is_opaque(draw);
}

static bool is_opaque_gradient(const Draw *draw, const Scope *scope) {
  return !scope_mixes(scope) && draw->paint->gradient && draw_is_opaque(draw);
}

static void copy_all_but_spots(Scene *scene, size_t into, const Layer *layer) {
  for (const Node *node = layer->nodes.at; node < layer->nodes.at + layer->nodes.count; node++)
    if (!node->layer)
      scene_add_draw(scene, into, &node->draw, node->place);
    else if (!node->layer->is_spot)
      copy_all_but_spots(scene, scene_add_empty_copy(scene, into, *node->layer), node->layer);
}

typedef struct {
  ARRAY(Box) boxes; // Round the marks above that mix.
  void (*visit)(void *context, const Draw *draw);
  void *context;
} Exposure;

static void find_exposed(void *context, const Scope *scope, const Node *node) {
  Exposure *exposure = context;
  Box box = matrix_apply_box(&scope->matrix, node_extent(node));
  bool is_exposed = !node->layer && is_solid(&node->draw, scope);
  if (!is_exposed && exposure->boxes.count < MOST_BOXES) array_push(&exposure->boxes, BOX_EMPTY);
  if (!is_exposed) array_last(&exposure->boxes) = box_union(array_last(&exposure->boxes), box);
  for (size_t k = 0; is_exposed && k < exposure->boxes.count; k++)
    is_exposed = !box_touches(exposure->boxes.at[k], box);
  if (is_exposed) exposure->visit(exposure->context, &node->draw);
}

void press_each_solid(const Scene *scene, void (*visit)(void *context, const Draw *draw),
                      void *context) {
  Exposure exposure = {.visit = visit, .context = context};
  scene_walk(
      scene, MATRIX_IDENTITY, BOX_EVERYWHERE,
      &(Walk){
          .from_top = true, .stops_at_effects = true, .visit = find_exposed, .context = &exposure});
  array_free(&exposure.boxes);
}

// Draws it again with every mark opaque, in the paint that `choose` gives it.
typedef struct {
  Scene *scene;
  // `draw` is NULL for an effect.
  Paint *(*choose)(void *context, const Draw *draw, const Scope *scope);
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
    draw.opacity = inner || !is_solid(&node->draw, scope) ? (PerItem){NULL, 1} : draw.opacity;
    scene_add_draw(job->scene, into, &draw, node->place);
    object_drop(draw.paint);
    if (!box_is_empty(box)) object_drop(draw.shapes);
  }
}

static Scene *repainted(const Scene *scene, Rgba background, Repainting job) {
  job.scene = scene_new(scene->page);
  job.scene->page.background = background;
  Scope root = scope_root(MATRIX_IDENTITY, BOX_EVERYWHERE);
  repaint(&job, 0, scene->layers.at[0], &root);
  return job.scene;
}

static Rgba on_white(Rgba color) {
  Color c = color_unpack(color);
  return color_pack((Color){lerp(1, c.r, c.a), lerp(1, c.g, c.a), lerp(1, c.b, c.a), 1});
}

static Paint *choose_finished(void *finished, const Draw *draw, const Scope *scope) {
  if (draw && (is_solid(draw, scope) || is_opaque_gradient(draw, scope)))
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
static Scene *flattened(const Scene *scene, const Picture *picture, Scenes *made) {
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
  press_each_solid(under, leave_out, NULL);
  LayerPaintSpec spec = {.layer = *under->layers.at[0],
                         .extent = box_grown(sheet, box_size(sheet)),
                         .background = is_opaque ? scene->page.background : 0xffffffff,
                         .to_pixels =
                             picture_device(picture, picture->width, picture->height, true).matrix,
                         .samples = picture->samples};
  Paint *finished = paint_of_layer(&spec);
  array_push(made, repainted(scene, on_white(scene->page.background),
                             (Repainting){NULL, choose_finished, finished}));
  object_drop(finished);
  return array_last(made);
}

static Rgba mark_of_black(const CmykProfile *cmyk, Rgba color) {
  if (!rgba_is_grey(color) || color >> 24 == 255) return color & 255;
  return 0xff000000 | (Rgba)cmyk->blacks[color >> 24] << 16 | (color & 0xffff);
}

static Paint *choose_black(void *cmyk, const Draw *draw, const Scope *scope) {
  if (!draw || !is_solid(draw, scope)) return paint_solid(255);
  if (!draw->paint->colors) return paint_solid(mark_of_black(cmyk, draw->paint->color));
  Rgba *marks = NEW(Rgba, draw->paint->count);
  for (size_t i = 0; i < draw->paint->count; i++)
    marks[i] = mark_of_black(cmyk, draw->paint->colors[i]);
  return paint_per_item(marks, draw->paint->count);
}

void press_prepare(Picture *picture, bool is_raster, Scenes *made) {
  const Scene *scene = picture->scene;
  if (is_raster && picture->keeps_black) {
    array_push(made,
               repainted(scene, mark_of_black(picture->cmyk, on_white(scene->page.background)),
                         (Repainting){NULL, choose_black, (void *)picture->cmyk}));
    picture->blacks = array_last(made);
  }
  if (is_raster) return;
  for (size_t i = 0; i < scene->layers.count; i++) {
    const char *name = scene->layers.at[i]->is_spot ? scene->layers.at[i]->name : NULL;
    for (size_t k = 0; name && k < picture->spots.count; k++)
      if (!strcmp(picture->spots.at[k].name, name)) name = NULL;
    if (!name) continue;
    Spot spot = {.name = name};
    Scene *plate = scene_spot_plate(scene, name, &spot.color);
    array_push(made, plate);
    spot.scene = flattened(plate, picture, made);
    spot.scene->page.background = 0;
    array_push(&picture->spots, spot);
  }
  Scene *process = scene_new(scene->page);
  array_push(made, process);
  copy_all_but_spots(process, 0, scene->layers.at[0]);
  picture->scene = flattened(process, picture, made);
}
