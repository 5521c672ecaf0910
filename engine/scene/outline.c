#include "scene/outline.h"

#include "scene/walk.h"

typedef struct {
  Scene *outlines;
  const char *place;
  double width;
  Rgba color;
} Outlining;

static void outline_node(void *context, const Scope *scope, const Node *node) {
  const Outlining *all = context;
  if (!node->place || strcmp(node->place, all->place) != 0) return;
  size_t layer = scene_add_layer(all->outlines, 0, &(Layer){.matrix = scope->matrix, .opacity = 1});
  Stroke stroke = {.width.constant = all->width / matrix_stretch(&scope->matrix),
                   .cap = CAP_BUTT,
                   .join = JOIN_BEVEL};
  Draw draw = {node->draw.shapes, paint_solid(all->color), {NULL, 1}, &stroke, false};
  scene_add_draw(all->outlines, layer, &draw, NULL);
  object_drop(draw.paint);
}

Scene *scene_outline(const Scene *scene, const char *place, double width) {
  Page page = scene->page;
  page.background = 0;
  Scene *outlines = scene_new(page);
  // Magenta on a wider white shows on any colour.
  Outlining passes[] = {{outlines, place, 2.2 * width, 0xffffffff},
                        {outlines, place, width, 0xff1f9eff}};
  for (size_t i = 0; i < COUNT_OF(passes); i++)
    scene_walk(scene, MATRIX_IDENTITY, page_sheet(&page),
               &(Walk){.visit = outline_node, .context = &passes[i]});
  return outlines;
}
