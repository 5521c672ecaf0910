#include "scene/changes.h"

#include "scene/extent.h"
#include "scene/walk.h"

typedef struct {
  Hash page;
  const Map *earlier;
  Map *marks;
  Box changed;
} Comparison;

static void compare_node(void *context, const Scope *scope, const Node *node) {
  Comparison *all = context;
  Hash key = node->layer ? layer_look(node->layer) : draw_look(&node->draw);
  const Matrix *m = &scope->matrix;
  hash_join(&key, all->page);
  HASH_NUMBERS(&key, m->xx, m->yx, m->xy, m->yy, m->dx, m->dy, scope->opacity, scope->blends);
  map_put(all->marks, key.low, 0);
  if (map_get(all->earlier, key.low) == NONE)
    all->changed = box_union(
        all->changed, box_intersection(scope->visible, matrix_apply_box(m, node_extent(node))));
}

Box scene_changes(const Scene *scene, Hash view, const Map *earlier, Map *marks) {
  const Page *page = &scene->page;
  Comparison all = {view, earlier, marks, BOX_EMPTY};
  HASH_NUMBERS(&all.page, page->width, page->height, page->bleed, page->background,
               (double)scene->layers.count);
  scene_walk(scene, MATRIX_IDENTITY, page_sheet(page),
             &(Walk){.stops_at_effects = true, .visit = compare_node, .context = &all});
  return all.changed;
}
