// A layout over any set of shapes. A side is a run of borders with one neighbour.
#include "maze/cells.h"

#include "base/groups.h"
#include "base/sort.h"
#include "geom/borders.h"
#include "geom/inside.h"
#include "geom/item_index.h"
#include "geom/measure.h"
#include "geom/overlay.h"
#include "geom/region.h"

// As shares of the smaller cell's width: a side that reads well as a way through, and one that can
// still be seen, and so serves where there is no other way.
static const double WIDE_GAP = 0.15, NARROWEST_GAP = 0.04;

static const CellSide *side_of(const Layout *layout, uint32_t node, uint32_t side) {
  return &((const Cells *)layout)->sides.at[layout->graph.first_side[node] + side];
}

static Vec center(const Layout *layout, uint32_t node) {
  return ((const Cells *)layout)->centers.at[node];
}

static uint32_t beyond(const Layout *layout, uint32_t node, uint32_t side) {
  return side_of(layout, node, side)->beyond;
}

static void add_side(const Layout *layout, uint32_t node, uint32_t side, Shapes *out) {
  const CellSide *run = side_of(layout, node, side);
  shapes_add_points(out, ((const Cells *)layout)->corners.at + run->first, run->count, false);
}

static void add_cell(const Layout *layout, uint32_t node, Shapes *out) {
  shapes_add_contours(out, ((const Cells *)layout)->given, node - 1);
}

static uint32_t locate(const Layout *layout, Vec point) {
  return shapes_item_at(((const Cells *)layout)->tidied, point) + 1; // NONE becomes node 0.
}

void cells_add_passage(const Layout *layout, uint32_t node, uint32_t side, const Vec *bends,
                       Shapes *out) {
  const Cells *cells = (const Cells *)layout;
  const CellSide *run = side_of(layout, node, side);
  Gate gate = {cells->corners.at + run->first, run->count, run->length};
  inside_cross(cells->tidied, (uint32_t[]){node - 1, run->beyond - 1},
               (Vec[]){center(layout, node), center(layout, run->beyond)}, bends, gate, out);
}

static void add_passage(const Layout *layout, uint32_t node, uint32_t side, Shapes *out) {
  cells_add_passage(layout, node, side, NULL, out);
}

void cells_destroy(Layout *layout) {
  Cells *cells = (Cells *)layout;
  object_drop(cells->given);
  object_drop(cells->tidied);
  array_free(&cells->centers);
  array_free(&cells->corners);
  array_free(&cells->sides);
}

static uint32_t node_beyond(const Borders *borders, const Border *border) {
  return border->twin == NONE ? 0 : borders->all.at[border->twin].item + 1;
}

// The outer edge is also divided at its corners, so that a door opens one wall and not two.
static bool starts_side(const Borders *borders, const Border *before, const Border *border) {
  if (node_beyond(borders, before) != node_beyond(borders, border)) return true;
  const Vec *corners = borders->corners.at;
  return border->twin == NONE &&
         vec_dot(vec_unit(vec_sub(corners[before->to], corners[before->from])),
                 vec_unit(vec_sub(corners[border->to], corners[border->from]))) < 0.75;
}

static void add_ring(Cells *cells, const Borders *borders, const Border *ring, size_t count) {
  size_t start = 0;
  while (start < count && !starts_side(borders, &ring[(start + count - 1) % count], &ring[start]))
    start++;
  for (size_t i = 0; i < count; i++) {
    const Border *border = &ring[(start + i) % count];
    if (i == 0 || starts_side(borders, &ring[(start + i - 1) % count], border)) {
      array_push(&cells->sides,
                 (CellSide){(uint32_t)cells->corners.count, 1, node_beyond(borders, border), 0});
      array_push(&cells->corners, borders->corners.at[border->from]);
    }
    array_last(&cells->sides).count++;
    array_last(&cells->sides).length +=
        vec_distance(array_last(&cells->corners), borders->corners.at[border->to]);
    array_push(&cells->corners, borders->corners.at[border->to]);
  }
}

static void list_sides(Cells *cells) {
  Borders borders = borders_find(cells->tidied);
  Graph *graph = &cells->layout.graph;
  const Border *all = borders.all.at;
  size_t at = 0;
  for (uint32_t node = 1; node < graph->node_count; node++) {
    while (at < borders.all.count && all[at].item == node - 1) {
      size_t first = at;
      while (all[at++].to != all[first].from && at < borders.all.count && all[at].item == node - 1)
        continue;
      add_ring(cells, &borders, all + first, at - first);
    }
    graph->first_side[node + 1] = (uint32_t)cells->sides.count;
  }
  borders_free(&borders);
}

// The side of `other` that is this one seen from there.
static uint32_t twin_side(const Cells *cells, uint32_t node, const CellSide *run) {
  const uint32_t *first_side = cells->layout.graph.first_side;
  Vec end = cells->corners.at[run->first + run->count - 1];
  uint32_t twin = NONE;
  for (uint32_t i = first_side[run->beyond]; i < first_side[run->beyond + 1]; i++)
    if (cells->sides.at[i].beyond == node &&
        (twin == NONE || vec_equal(cells->corners.at[cells->sides.at[i].first], end)))
      twin = i;
  return twin;
}

typedef struct {
  uint32_t node, side; // The side is an index of `sides`.
} Opening;

// Two cells may be linked across the longest side that they share. `keys` sorts the widest first.
static size_t list_openings(const Cells *cells, LinkFault *fault, Opening *openings,
                            uint64_t *keys) {
  const Graph *graph = &cells->layout.graph;
  uint32_t *longest = NEW(uint32_t, graph->node_count); // By neighbour; one more than the side.
  double *widths = NEW(double, graph->node_count);
  size_t count = 0;
  for (uint32_t node = 1; node < graph->node_count; node++)
    widths[node] = sqrt(fabs(item_signed_area(cells->tidied, node - 1)));
  for (uint32_t node = 1; node < graph->node_count; node++) {
    uint32_t first = graph->first_side[node], end = graph->first_side[node + 1];
    for (uint32_t i = first; i < end; i++) {
      uint32_t *best = &longest[cells->sides.at[i].beyond];
      if (*best <= first || cells->sides.at[i].length > cells->sides.at[*best - 1].length)
        *best = i + 1;
    }
    for (uint32_t i = first; i < end; i++) {
      const CellSide *run = &cells->sides.at[i];
      double share = run->length / lesser(widths[node], widths[run->beyond]);
      if (run->beyond <= node || longest[run->beyond] != i + 1 || share < NARROWEST_GAP) continue;
      keys[count] = (uint64_t)ceil(1000 * greater(0, WIDE_GAP - share));
      if (fault) keys[count] += (uint64_t)ceil(fault(&cells->layout, node, run->beyond));
      openings[count++] = (Opening){node, i};
    }
  }
  memory_free(widths);
  memory_free(longest);
  return count;
}

void cells_link(Cells *cells, LinkFault *fault) {
  Graph *graph = &cells->layout.graph;
  for (uint32_t node = 1; node < graph->node_count; node++)
    if (isnan(cells->centers.at[node].x))
      cells->centers.at[node] = inside_point(cells->tidied, node - 1);
  layout_wall_in(graph);
  Opening *openings = NEW(Opening, cells->sides.count);
  uint64_t *keys = NEW(uint64_t, cells->sides.count);
  size_t count = list_openings(cells, fault, openings, keys), wide = 0;
  for (size_t i = 0; i < count; i++) wide += keys[i] == 0;
  uint32_t *order = sort_order(keys, count);
  uint32_t *pieces = groups_new(graph->node_count);
  for (size_t i = 0; i < count; i++) {
    Opening opening = openings[order[i]];
    const CellSide *run = &cells->sides.at[opening.side];
    if (!groups_join(pieces, opening.node, run->beyond) && i >= wide) continue;
    graph->hops[opening.side] = run->beyond - opening.node;
    graph->hops[twin_side(cells, opening.node, run)] = opening.node - run->beyond;
  }
  memory_free(pieces);
  memory_free(order);
  memory_free(keys);
  memory_free(openings);
}

void *cells_new(size_t size, const Shapes *shapes) {
  Cells *cells = layout_new(size);
  Layout *layout = &cells->layout;
  cells->given = object_keep(shapes);
  cells->tidied = shapes_tidied(shapes);
  layout->cell_count = (uint32_t)shapes_count(shapes);
  uint32_t count = layout->cell_count + 1;
  layout->graph = layout_table_graph(count);
  memset(layout->graph.flags + 1, 0, layout->cell_count);
  layout->bounds = shapes_bounds(shapes);
  layout->middle = box_is_empty(layout->bounds) ? (Vec){0, 0} : box_center(layout->bounds);
  layout->tidy = shapes->tidy;
  layout->disjoint = shapes->disjoint;
  layout->center = center;
  layout->add_side = add_side;
  layout->add_cell = add_cell;
  layout->beyond = beyond;
  layout->locate = locate;
  layout->add_passage = add_passage;
  layout->destroy = cells_destroy;
  for (uint32_t node = 0; node < count; node++) array_push(&cells->centers, (Vec){NAN, NAN});
  list_sides(cells);
  return cells;
}

Layout *layout_of_cells(const Shapes *shapes) {
  Cells *cells = cells_new(sizeof(Cells), shapes);
  cells_link(cells, NULL);
  return &cells->layout;
}
