#include "scene/window.h"

#include "geom/curve.h"
#include "scene/bleed.h"

static void add_node(Scene *scene, size_t parent, const Node *node) {
  if (node->layer) {
    scene_add_copy(scene, parent, node->layer);
    return;
  }
  Draw draw = node->draw;
  draw.shapes = node->given; // So that the copy has the same digest.
  scene_add_draw(scene, parent, &draw, node->place);
}

void scene_add_copy(Scene *scene, size_t parent, const Layer *layer) {
  size_t copy = scene_add_empty_copy(scene, parent, *layer);
  for (size_t i = 0; i < layer->nodes.count; i++) add_node(scene, copy, &layer->nodes.at[i]);
  scene->layers.at[copy]->seal = layer->seal;
}

Shapes *box_shape(Box box) {
  Shapes *shape = shapes_new();
  shapes_add_rect(shape, box);
  shapes_end_item(shape);
  shape->tidy = true;
  return shape;
}

static void add_box(Scene *scene, size_t layer, Box box, Paint *paint, const char *place) {
  Draw draw = {box_shape(box), paint, {NULL, 1}, NULL, false};
  scene_add_draw(scene, layer, &draw, place);
  object_drop(draw.shapes);
  object_drop(paint);
}

static void add_moved(Scene *scene, size_t parent, const Scene *source, Matrix placing) {
  Layer moved = *source->layers.at[0];
  moved.matrix = placing;
  scene_add_copy(scene, parent, &moved);
}

// Blends within a clipped layer see only that layer, so it needs a background of its own.
static size_t add_frame(Scene *scene, size_t parent, Box clip, Rgba background, const char *place) {
  Layer frame = {.clip = box_shape(clip), .matrix = MATRIX_IDENTITY, .opacity = 1};
  size_t layer = scene_add_layer(scene, parent, &frame);
  object_drop(frame.clip);
  add_box(scene, layer, box_grown(clip, 1), paint_solid(background), place);
  return layer;
}

void scene_add_placed(Scene *scene, size_t parent, const Scene *source, Matrix placing, Box clip,
                      const char *place) {
  add_moved(scene, add_frame(scene, parent, clip, source->page.background, place), source, placing);
}

// Where the paper is of another shape, the artwork ends at its own trim. Elsewhere it bleeds.
static Box shown_part(Box artwork, const Page *paper) {
  Box sheet = box_grown(page_sheet(paper), 1);
  bool spans = box_width(artwork) > 0.995 * paper->width,
       stands = box_height(artwork) > 0.995 * paper->height;
  return (Box){spans ? sheet.left : artwork.left, stands ? sheet.top : artwork.top,
               spans ? sheet.right : artwork.right, stands ? sheet.bottom : artwork.bottom};
}

Scene *scene_on_paper(const Scene *scene, Page paper) {
  const Page *page = &scene->page;
  paper.background = page->background;
  paper.bleed = page->bleed * page_units_per_inch(&paper) / page_units_per_inch(page);
  Scene *made = scene_new(paper);
  made->place = scene->place;
  Box trim = {0, 0, page->width, page->height};
  Matrix placing = matrix_fitting(trim, (Box){0, 0, paper.width, paper.height}),
         back = matrix_inverse(&placing);
  Box shown = shown_part(matrix_apply_box(&placing, trim), &paper);
  size_t frame =
      box_holds(shown, page_sheet(&paper))
          ? 0
          : add_frame(made, 0, shown, page_is_opaque(page) ? page->background : 0, scene->place);
  size_t moved = scene_add_layer(made, frame, &(Layer){.matrix = placing, .opacity = 1});
  made->top_depth = made->layers.at[moved]->depth;
  scene_add_bleeding(made, moved, scene, matrix_apply_box(&back, box_grown(page_sheet(&paper), 1)));
  return made;
}

Scene *scene_window(const Scene *scene, Box part) {
  Scene *window = scene_new((Page){.width = box_width(part),
                                   .height = box_height(part),
                                   .in_pixels = scene->page.in_pixels,
                                   .background = scene->page.background});
  add_moved(window, 0, scene, (Matrix){1, 0, 0, 1, -part.left, -part.top});
  return window;
}

void scene_add_plain(Scene *scene, Shapes *shapes, Rgba color, double width) {
  Stroke stroke = {.width.constant = width, .cap = CAP_BUTT, .join = JOIN_MITER};
  Draw draw = {shapes, paint_solid(color), {NULL, 1}, width > 0 ? &stroke : NULL, false};
  scene_add_draw(scene, 0, &draw, NULL);
  object_drop(draw.paint);
  object_drop(shapes);
}

void scene_add_box(Scene *scene, Box box, Paint *paint) {
  add_box(scene, 0, box, paint, NULL);
}
