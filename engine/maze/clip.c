#include "maze/clip.h"

#include "base/groups.h"
#include "geom/boolean.h"
#include "geom/curve.h"
#include "geom/measure.h"
#include "geom/overlay.h"
#include "maze/mask.h"

// Each side is flattened by itself, so that both its cells get the same points.
static Shapes *flat_cells(const Layout *grid) {
  Shapes *cells = shapes_new();
  cells->tidy = cells->disjoint = true;
  Points ring = {0}, line = {0};
  for (uint32_t item = 0; item < grid->cell_count; item++) {
    uint32_t node = grid->nodes[item];
    Shapes *sides = shapes_new();
    ring.count = 0;
    for (uint32_t side = 0; side < graph_sides(&grid->graph, node); side++) {
      grid->add_side(grid, node, side, sides);
      contour_flatten(sides, &array_last(&sides->contours), &line);
      array_append(&ring, line.at, line.count - 1);
    }
    object_drop(sides);
    shapes_add_points(cells, ring.at, ring.count, true);
    shapes_end_item(cells);
  }
  array_free(&ring);
  array_free(&line);
  return cells;
}

static void position_in_grid(const Layout *layout, uint32_t node, uint32_t *col, uint32_t *row) {
  layout->grid->position(layout->grid, layout->origins[node], col, row);
}

// The cells that the grid had at first, cut by the outline. Any that it gains later stay whole.
typedef struct {
  Shapes *shapes;
  uint32_t *items; // By node.
} Cut;

static Layout *cut_cells(const Layout *grid, Cut cut, const Indices *whole) {
  Shapes *cells = flat_cells(layout_number(grid));
  Shapes *mixed = shapes_new_like(cut.shapes);
  bool *is_whole = NEW(bool, grid->cell_count);
  for (size_t i = 0; i < whole->count; i++) is_whole[grid->items[whole->at[i]]] = true;
  for (size_t item = 0; item < grid->cell_count; item++) {
    const Shapes *from = is_whole[item] ? cells : cut.shapes;
    size_t own = is_whole[item] ? item : cut.items[grid->nodes[item]];
    // Rounding leaves crumbs where the outline runs along a cell's side.
    bool is_crumb = fabs(item_signed_area(from, own)) < 1e-4 * item_signed_area(cells, item);
    FOR_CONTOURS (contour, from, own)
      if (contour->closed && !is_crumb) shapes_add_contour(mixed, from, contour);
    shapes_end_item(mixed);
  }
  Indices owners = {0};
  Shapes *parts = shapes_parts(mixed, &owners);
  Layout *layout = layout_of_cells(parts);
  layout->grid = object_keep(grid);
  layout->origins = NEW(uint32_t, owners.count + 1);
  for (size_t i = 0; i < owners.count; i++) layout->origins[i + 1] = grid->nodes[owners.at[i]];
  layout->position = grid->position ? position_in_grid : NULL;
  layout->middle = grid->middle;
  layout->is_polar = grid->is_polar;
  layout->angle = grid->angle;
  array_free(&owners);
  memory_free(is_whole);
  object_drop(parts);
  object_drop(mixed);
  object_drop(cells);
  return layout;
}

// By the grid's node, one of the pieces that it was cut into, or 0.
static uint32_t *pieces_of(const Layout *cut) {
  uint32_t *pieces = NEW(uint32_t, cut->grid->graph.node_count);
  for (uint32_t node = 1; node < cut->graph.node_count; node++) pieces[cut->origins[node]] = node;
  return pieces;
}

static void drop_emptied_cells(Layout *grid, Cut pieces_cut) {
  Layout *cut = cut_cells(grid, pieces_cut, &(Indices){0});
  uint32_t *pieces = pieces_of(cut);
  for (uint32_t node = 0; node < grid->graph.node_count; node++) {
    if (!graph_has(&grid->graph, node) || pieces[node]) continue;
    grid->graph.flags[node] = NODE_ABSENT;
    grid->cell_count--;
  }
  memory_free(grid->nodes);
  memory_free(grid->items);
  grid->nodes = grid->items = NULL;
  memory_free(pieces);
  object_drop(cut);
}

// Neighbours on the grid that the outline has parted are joined by leaving both whole.
static void list_parted_cells(const Layout *cut, Indices *whole) {
  const Graph *graph = &cut->graph, *grid = &cut->grid->graph;
  uint32_t *islands = groups_new(graph->node_count), *pieces = pieces_of(cut);
  for (uint32_t node = 1; node < graph->node_count; node++)
    for (uint32_t side = 0; side < graph_sides(graph, node); side++)
      if (graph_joins(graph, node, side))
        groups_join(islands, node, graph_across(graph, node, side));
  for (uint32_t node = 1; node < graph->node_count; node++) {
    uint32_t origin = cut->origins[node];
    if (groups_join(islands, node, pieces[origin])) array_push(whole, origin);
    for (uint32_t side = 0; side < graph_sides(grid, origin); side++) {
      uint32_t next = graph_across(grid, origin, side);
      if (!pieces[next] || !groups_join(islands, node, pieces[next])) continue;
      array_push(whole, origin);
      array_push(whole, next);
    }
  }
  memory_free(pieces);
  memory_free(islands);
}

Layout *layout_clipped(Layout *grid, const Shapes *within, bool bridges) {
  Shapes *cells = flat_cells(layout_number(grid));
  Cut cut = {shapes_combined(cells, within, BOOLEAN_INTERSECT),
             memory_copy(grid->items, grid->graph.node_count, sizeof(uint32_t))};
  object_drop(cells);
  Indices whole = {0};
  Layout *layout = NULL;
  if (bridges) {
    drop_emptied_cells(grid, cut);
    layout_bridge(grid, &whole);
    size_t bridged = whole.count;
    layout = cut_cells(grid, cut, &whole);
    list_parted_cells(layout, &whole);
    if (whole.count > bridged) {
      object_drop(layout);
      layout = NULL;
    }
  }
  if (!layout) layout = cut_cells(grid, cut, &whole);
  array_free(&whole);
  object_drop(cut.shapes);
  memory_free(cut.items);
  return layout;
}
