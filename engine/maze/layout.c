#include "maze/layout.h"

static void destroy(void *object) {
  Layout *layout = object;
  if (layout->destroy) layout->destroy(layout);
  memory_free(layout->graph.flags);
  memory_free(layout->graph.first_side);
  memory_free(layout->graph.across);
  memory_free(layout->nodes);
  memory_free(layout->items);
}

static const ObjectType LAYOUT_TYPE = {"layout", destroy};

static uint32_t beyond_is_across(const Layout *layout, uint32_t node, uint32_t side) {
  return graph_across(&layout->graph, node, side);
}

void *layout_new(size_t size) {
  Layout *layout = object_new(&LAYOUT_TYPE, size);
  layout->beyond = beyond_is_across;
  layout->tidy = layout->disjoint = true;
  return layout;
}

const Layout *layout_number(const Layout *layout) {
  if (layout->nodes) return layout;
  Layout *cache = (Layout *)layout;
  cache->nodes = NEW(uint32_t, layout->cell_count);
  cache->items = NEW(uint32_t, layout->graph.node_count);
  for (uint32_t node = 0, item = 0; node < layout->graph.node_count; node++) {
    cache->items[node] = graph_has(&layout->graph, node) ? item : NONE;
    if (graph_has(&layout->graph, node)) cache->nodes[item++] = node;
  }
  return layout;
}

uint32_t layout_nearest(const Layout *layout, Vec point) {
  const Graph *graph = &layout->graph;
  if (layout->cell_count == 0) return NONE;
  uint32_t nearest = layout->locate ? layout->locate(layout, point) : 0;
  if (graph_has(graph, nearest)) return nearest;
  double least = INFINITY;
  for (uint32_t node = 0; node < graph->node_count; node++) {
    if (!graph_has(graph, node)) continue;
    Vec gap = vec_sub(layout->center(layout, node), point);
    if (!graph_has(graph, nearest)) nearest = node;
    if (!(vec_dot(gap, gap) < least)) continue;
    least = vec_dot(gap, gap) * (1 - 1e-9); // Of cells that tie, the first.
    nearest = node;
  }
  return nearest;
}

Shapes *layout_cells(const Layout *layout, const uint32_t *nodes, size_t count) {
  Shapes *cells = shapes_new();
  cells->tidy = layout->tidy;
  cells->disjoint = layout->disjoint;
  for (size_t i = 0; i < count; i++) {
    layout->add_cell(layout, nodes[i], cells);
    shapes_end_item(cells);
  }
  return cells;
}

void layout_add_passage(const Layout *layout, uint32_t node, uint32_t side, Shapes *out) {
  if (layout->add_passage)
    layout->add_passage(layout, node, side, out);
  else
    shapes_line_to(out, layout->center(layout, graph_across(&layout->graph, node, side)));
}
