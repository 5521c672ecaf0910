#include "maze/layout.h"

#include "geom/measure.h"
#include "geom/overlay.h"

static void destroy(void *object) {
  Layout *layout = object;
  if (layout->destroy) layout->destroy(layout);
  memory_free(layout->graph.flags);
  memory_free(layout->graph.first_side);
  memory_free(layout->graph.first_hop);
  memory_free(layout->graph.hops);
  memory_free(layout->nodes);
  memory_free(layout->items);
  memory_free(layout->origins);
  object_drop(layout->grid);
}

const ObjectType LAYOUT_TYPE = {"layout", destroy};

static uint32_t beyond_is_across(const Layout *layout, uint32_t node, uint32_t side) {
  return graph_across(&layout->graph, node, side);
}

void *layout_new(size_t size) {
  Layout *layout = object_new(&LAYOUT_TYPE, size);
  layout->beyond = beyond_is_across;
  layout->tidy = layout->disjoint = true;
  layout->bounds = BOX_EMPTY;
  return layout;
}

Graph layout_table_graph(uint32_t node_count) {
  return (Graph){.node_count = node_count,
                 .flags = memset(NEW(uint8_t, node_count), NODE_ABSENT, node_count),
                 .first_side = NEW(uint32_t, node_count + 1),
                 .first_hop = NEW(uint32_t, node_count)};
}

void layout_wall_in(Graph *graph) {
  graph->hops = NEW(uint32_t, graph->first_side[graph->node_count]);
  for (uint32_t node = 0; node < graph->node_count; node++) {
    graph->first_hop[node] = graph->first_side[node];
    for (uint32_t i = graph->first_side[node]; i < graph->first_side[node + 1]; i++)
      graph->hops[i] = 0 - node;
  }
}

Box grid_turned_bounds(const GridSpec *spec) {
  Shapes *turned = shapes_copy(shapes_merged(spec->within));
  Matrix back = matrix_about((Vec){0, 0}, (Vec){1, 1}, -spec->angle);
  shapes_move_item(turned, 0, &back);
  Box box = shapes_bounds(turned);
  object_drop(turned);
  return box;
}

Vec grid_cell(const GridSpec *spec, Vec counted) {
  if (spec->cell > 0) return (Vec){spec->cell, spec->cell};
  return (Vec){spec->cols > 0 ? counted.x : counted.y, spec->rows > 0 ? counted.y : counted.x};
}

bool grid_fits(double cells, Error *error) {
  return cells <= MAZE_MAX_CELLS ||
         fail(error,
              "the maze would have %.0f cells, and the limit is 100 million; use larger cells",
              cells);
}

bool layout_is_on_border(const Layout *layout, uint32_t node) {
  for (uint32_t side = 0; side < graph_sides(&layout->graph, node); side++)
    if (!graph_has(&layout->graph, layout->beyond(layout, node, side))) return true;
  return false;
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

uint32_t layout_nearest(const Layout *layout, const Graph *graph, Vec point) {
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

double layout_pitch(const Layout *layout, uint32_t node) {
  double sum = 0, count = 0;
  for (uint32_t side = 0; side < graph_sides(&layout->graph, node); side++) {
    if (!graph_joins(&layout->graph, node, side)) continue;
    sum += vec_distance(layout->center(layout, node),
                        layout->center(layout, graph_across(&layout->graph, node, side)));
    count++;
  }
  return sum / greater(1, count);
}
