#include "print/press.h"

#include "print/plates.h"
#include "render/vector/opaque.h"

static void copy_all_but_spots(Scene *scene, size_t into, const Layer *layer) {
  for (const Node *node = layer->nodes.at; node < layer->nodes.at + layer->nodes.count; node++)
    if (!node->layer)
      scene_add_draw(scene, into, &node->draw, node->place);
    else if (!node->layer->is_spot)
      copy_all_but_spots(scene, scene_add_empty_copy(scene, into, *node->layer), node->layer);
}

static Rgba mark_of_black(const CmykProfile *cmyk, Rgba color) {
  if (!rgba_is_grey(color) || color >> 24 == 255) return color & 255;
  return 0xff000000 | (Rgba)cmyk->blacks[color >> 24] << 16 | (color & 0xffff);
}

static Paint *choose_black(void *cmyk, const Draw *draw, const Scope *scope) {
  if (!draw || !draw_is_solid(draw, scope)) return paint_solid(255);
  if (!draw->paint->colors) return paint_solid(mark_of_black(cmyk, draw->paint->color));
  Rgba *marks = NEW(Rgba, draw->paint->count);
  for (size_t i = 0; i < draw->paint->count; i++)
    marks[i] = mark_of_black(cmyk, draw->paint->colors[i]);
  return paint_per_item(marks, draw->paint->count);
}

void press_prepare(Picture *picture, bool is_raster, Scenes *made) {
  const Scene *scene = picture->scene;
  if (is_raster && picture->keeps_black) {
    array_push(made, scene_repainted(
                         scene, mark_of_black(picture->cmyk, rgba_on_white(scene->page.background)),
                         choose_black, (void *)picture->cmyk));
    picture->blacks = array_last(made);
  }
  if (is_raster) return;
  for (size_t i = 0; i < scene->layers.count; i++) {
    const char *name = scene->layers.at[i]->is_spot ? scene->layers.at[i]->name : NULL;
    for (size_t k = 0; name && k < picture->spots.count; k++)
      if (!strcmp(picture->spots.at[k].name, name)) name = NULL;
    if (!name) continue;
    Spot spot = {.name = name};
    spot.scene = scene_spot_plate(scene, name, &spot.color);
    array_push(made, spot.scene);
    array_push(&picture->spots, spot);
  }
  Scene *process = scene_new(scene->page);
  array_push(made, process);
  copy_all_but_spots(process, 0, scene->layers.at[0]);
  picture->scene = process;
}
