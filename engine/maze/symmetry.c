#include "maze/symmetry.h"

static uint32_t image_of(const Layout *layout, const Matrix *map, uint32_t node) {
  Vec center = layout->center(layout, node), wanted = matrix_apply(map, center);
  uint32_t image = isnan(center.x) ? 0 : layout->locate(layout, wanted);
  if (!graph_has(&layout->graph, image)) return NONE;
  double room = INFINITY;
  for (uint32_t side = 0; side < graph_sides(&layout->graph, node); side++) {
    uint32_t next = graph_across(&layout->graph, node, side);
    if (graph_has(&layout->graph, next))
      room = lesser(room, vec_distance(center, layout->center(layout, next)));
  }
  return vec_distance(layout->center(layout, image), wanted) < room / 20 ? image : NONE;
}

uint32_t *symmetry_images(const Layout *layout, uint32_t turns) {
  Matrix map = turns == SYMMETRY_MIRROR
                   ? matrix_about(layout->middle, (Vec){-1, 1}, 2 * layout->angle)
                   : matrix_about(layout->middle, (Vec){1, 1}, 360.0 / turns);
  uint32_t *images = NEW(uint32_t, layout->graph.node_count);
  size_t found = 0;
  for (uint32_t node = 0; node < layout->graph.node_count; node++) {
    images[node] = graph_has(&layout->graph, node) ? image_of(layout, &map, node) : NONE;
    found += images[node] != NONE;
  }
  if (4 * found >= layout->cell_count) return images;
  memory_free(images);
  return NULL;
}

bool symmetry_is_original(const Layout *layout, uint32_t turns, uint32_t node) {
  double angle =
      vec_angle(vec_sub(layout->center(layout, node), layout->middle)) - layout->angle - 90 + 1e-6;
  return angle - 360 * floor(angle / 360) < (turns == SYMMETRY_MIRROR ? 180 : 360.0 / turns);
}

size_t symmetry_orbit(const Graph *graph, const uint32_t *images, Link link,
                      Link orbit[MOST_TURNS]) {
  uint32_t first = link.node, second = graph_across(graph, link.node, link.side);
  size_t count = 0;
  for (uint32_t from = first, to = second; count < MOST_TURNS && link.side != NONE;) {
    orbit[count++] = link;
    if (!images) break;
    from = images[from];
    to = images[to];
    if (from == NONE || to == NONE || (from == first && to == second) ||
        (from == second && to == first))
      break;
    link = (Link){from, graph_side_toward(graph, from, to)};
  }
  return count;
}
