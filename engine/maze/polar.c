// Rings of cells round a disc. A ring has twice as many cells as the one within it whenever that
// keeps them nearer to square.
//
// A cell's sides are its outer arcs, one for each cell beyond, then its clockwise end, its inner
// arc and its other end. The disc has outer arcs alone.
#include "geom/curve.h"
#include "geom/measure.h"
#include "geom/region.h"
#include "maze/layout.h"

typedef struct {
  uint32_t first, count;
  uint32_t arcs;    // The outer ones of each cell.
  uint32_t middles; // Where its cells begin in the grid's `middles`.
} Ring;

typedef struct {
  Layout layout;
  double width; // Of a ring, and the disc's radius.
  ARRAY(Ring) rings;
  Points middles; // The direction of each cell's centre. Rings with as many cells share them.
} Polar;

// In widths and degrees.
typedef struct {
  const Ring *ring;
  double inner, from, sweep;
} Sector;

static const Ring *ring_of(const Polar *polar, uint32_t node) {
  const Ring *ring = polar->rings.at;
  for (size_t count = polar->rings.count; count > 1; count -= count / 2)
    ring += ring[count / 2].first <= node ? count / 2 : 0;
  return ring;
}

static Sector sector_in(const Polar *polar, const Ring *ring, uint32_t cell) {
  return (Sector){ring, (double)(ring - polar->rings.at),
                  polar->layout.angle + 360.0 * cell / ring->count, 360.0 / ring->count};
}

static Sector sector_of(const Layout *layout, uint32_t node) {
  const Ring *ring = ring_of((const Polar *)layout, node);
  return sector_in((const Polar *)layout, ring, node - ring->first);
}

static Vec point_toward(const Layout *layout, double radius, Vec direction) {
  return vec_step(layout->middle, direction, radius * ((const Polar *)layout)->width);
}

static Vec point_at(const Layout *layout, double radius, double angle) {
  return point_toward(layout, radius, vec_heading(angle));
}

static void arc_to(const Layout *layout, double radius, double from, double sweep, Shapes *out) {
  radius *= ((const Polar *)layout)->width;
  shapes_arc_to(out, &(Matrix){radius, 0, 0, radius, layout->middle.x, layout->middle.y}, from,
                sweep);
}

static Vec center(const Layout *layout, uint32_t node) {
  if (node == 1) return layout->middle;
  const Polar *polar = (const Polar *)layout;
  const Ring *ring = ring_of(polar, node);
  double radius = (double)(ring - polar->rings.at) + 0.5;
  if (!node) { // The outside has no cell, and is taken for one more of the disc's.
    Sector s = sector_of(layout, node);
    return point_at(layout, radius, s.from + s.sweep / 2);
  }
  return point_toward(layout, radius, polar->middles.at[ring->middles + node - ring->first]);
}

static void add_side(const Layout *layout, uint32_t node, uint32_t side, Shapes *out) {
  Sector s = sector_of(layout, node);
  uint32_t arcs = s.ring->arcs;
  if (side < arcs) {
    shapes_move_to(out, point_at(layout, s.inner + 1, s.from + s.sweep * side / arcs));
    arc_to(layout, s.inner + 1, s.from + s.sweep * side / arcs, s.sweep / arcs, out);
  } else if (side == arcs + 1) {
    shapes_move_to(out, point_at(layout, s.inner, s.from + s.sweep));
    arc_to(layout, s.inner, s.from + s.sweep, -s.sweep, out);
  } else {
    double angle = side == arcs ? s.from + s.sweep : s.from;
    shapes_move_to(out, point_at(layout, s.inner + (side == arcs), angle));
    shapes_line_to(out, point_at(layout, s.inner + (side != arcs), angle));
  }
}

static void add_cell(const Layout *layout, uint32_t node, Shapes *out) {
  Sector s = sector_of(layout, node);
  shapes_move_to(out, point_at(layout, s.inner + 1, s.from));
  for (uint32_t i = 0; i < s.ring->arcs; i++)
    arc_to(layout, s.inner + 1, s.from + s.sweep * i / s.ring->arcs, s.sweep / s.ring->arcs, out);
  if (node != 1) {
    shapes_line_to(out, point_at(layout, s.inner, s.from + s.sweep));
    arc_to(layout, s.inner, s.from + s.sweep, -s.sweep, out);
  }
  shapes_close(out);
}

static void add_passage(const Layout *layout, uint32_t node, uint32_t side, Shapes *out) {
  Sector s = sector_of(layout, node);
  if (side == s.ring->arcs || side == s.ring->arcs + 2)
    arc_to(layout, s.inner + 0.5, s.from + s.sweep / 2, side == s.ring->arcs ? s.sweep : -s.sweep,
           out);
  else
    shapes_line_to(out, center(layout, graph_across(&layout->graph, node, side)));
}

static uint32_t locate(const Layout *layout, Vec point) {
  const Polar *polar = (const Polar *)layout;
  Vec out = vec_sub(point, layout->middle);
  const Ring *ring =
      &polar->rings
           .at[(size_t)clamp(vec_length(out) / polar->width, 0, (double)polar->rings.count - 1)];
  double turns = (vec_angle(out) - layout->angle) / 360;
  return ring->first + (uint32_t)((turns - floor(turns)) * ring->count) % ring->count;
}

static void destroy(Layout *layout) {
  array_free(&((Polar *)layout)->rings);
  array_free(&((Polar *)layout)->middles);
}

static void link_cells(Polar *polar, uint32_t cells) {
  Graph *graph = &polar->layout.graph;
  *graph = layout_table_graph(1 + cells);
  Indices hops = {0};
  for (const Ring *ring = polar->rings.at; ring < polar->rings.at + polar->rings.count; ring++) {
    bool is_middle = ring->first == 1, is_rim = ring == &array_last(&polar->rings);
    // Between rings as long as its own, a cell lies as the one before it does, except at the seam.
    bool is_even = !is_middle && !is_rim && ring->arcs == 1 && ring[-1].arcs == 1;
    uint32_t sides = ring->arcs + (is_middle ? 0 : 3);
    for (uint32_t i = 0, node = ring->first; i < ring->count; i++, node++) {
      graph->first_side[node + 1] = graph->first_side[node] + sides;
      if (is_even && i > 1 && i + 1 < ring->count) {
        graph->first_hop[node] = graph->first_hop[node - 1];
        continue;
      }
      graph->first_hop[node] = (uint32_t)hops.count;
      for (uint32_t k = 0; k < ring->arcs; k++)
        array_push(&hops, (is_rim ? 0 : ring[1].first + i * ring->arcs + k) - node);
      if (is_middle) continue;
      array_push(&hops, ring->first + (i + 1 < ring->count ? i + 1 : 0) - node);
      array_push(&hops,
                 ring[-1].first + i / ring[-1].arcs - node); // NOLINT: every ring has an arc.
      array_push(&hops, ring->first + (i ? i : ring->count) - 1 - node);
    }
  }
  graph->hops = hops.at;
}

enum { HULL_ARC = 8 };

// What a cell's hull takes from its angles. Rings with as many cells share it.
typedef struct {
  Vec outer[HULL_ARC], end, start;
  double half_cosine;
} Directions;

static Directions directions_of(Sector s) {
  Directions found = {.end = vec_heading(s.from + s.sweep),
                      .start = vec_heading(s.from),
                      .half_cosine = vec_heading(s.sweep / 2).x};
  for (int i = 0; i < HULL_ARC; i++)
    found.outer[i] = vec_heading(s.from + s.sweep * i / (s.inner == 0 ? HULL_ARC : HULL_ARC - 1));
  return found;
}

// `slack` allows for a circle's having been flattened, in widths.
static bool is_wanted(const Layout *layout, const Region *region, double ring,
                      const Directions *directions, double slack, bool covers, Box *box) {
  Vec hull[HULL_ARC + 2];
  for (int i = 0; i < HULL_ARC; i++)
    hull[i] = point_toward(layout, ring + 1 - slack, directions->outer[i]);
  double inner = ring == 0 ? 0 : (ring + slack) / directions->half_cosine;
  hull[HULL_ARC] = point_toward(layout, inner, directions->end);
  hull[HULL_ARC + 1] = point_toward(layout, inner, directions->start);
  *box = box_around(hull, HULL_ARC + 2);
  return covers ? region_side_of(region, box_grown(*box, ((const Polar *)layout)->width / 4)) !=
                      SIDE_OUTSIDE
                : region_holds(region, hull, ring == 0 ? HULL_ARC : HULL_ARC + 2);
}

static void keep_wanted(Polar *polar, const Region *region, double slack, bool covers) {
  Layout *layout = &polar->layout;
  double clear = region_contains(region, layout->middle)
                     ? region_nearest(region, layout->middle, NULL) / polar->width
                     : 0;
  ARRAY(Directions) directions = {0};
  for (size_t k = 0; k < polar->rings.count; k++) {
    const Ring *ring = &polar->rings.at[k];
    bool is_clear = !((double)k + 1 > clear + slack);
    if (!is_clear && directions.count != ring->count) {
      directions.count = 0;
      for (uint32_t cell = 0; cell < ring->count; cell++)
        array_push(&directions, directions_of(sector_in(polar, ring, cell)));
    }
    Box box = box_grown(box_at(layout->middle), ((double)k + 1) * polar->width);
    for (uint32_t cell = 0; cell < ring->count; cell++) {
      if (!is_clear &&
          !is_wanted(layout, region, (double)k, &directions.at[cell], slack, covers, &box))
        continue;
      layout->graph.flags[ring->first + cell] = 0;
      layout->cell_count++;
      layout->bounds = box_union(layout->bounds, box);
    }
  }
  array_free(&directions);
}

static void add_ring(Polar *polar, Ring ring) {
  bool is_like_last = polar->rings.count && array_last(&polar->rings).count == ring.count;
  ring.middles = (uint32_t)polar->middles.count - (is_like_last ? ring.count : 0);
  array_push(&polar->rings, ring);
  for (uint32_t cell = 0; !is_like_last && cell < ring.count; cell++) {
    Sector s = sector_in(polar, &array_last(&polar->rings), cell);
    array_push(&polar->middles, vec_heading(s.from + s.sweep / 2));
  }
}

Layout *layout_polar(const GridSpec *spec, Error *error) {
  const Region *region = shapes_region(spec->within);
  Box box = shapes_bounds(spec->within);
  Vec middle = spec->has_center ? spec->center : box_center(box);
  double radius = lesser(box_width(box), box_height(box)) / 2, farthest = 0;
  double width =
      spec->cell > 0 ? spec->cell : radius / (spec->rows > 0 ? spec->rows : ceil(spec->cols / 2));
  for (size_t i = 0; i < region->edges.count; i++)
    farthest = greater(farthest, vec_distance(middle, region->edges.at[i].from));
  double slack = radius > 0 ? lesser(0.2, 2 * flatness_for(box_size(box)) / width) : 0;
  double rings = radius > 0 ? floor(farthest / width + (spec->covers ? 1 - slack : slack)) : 0;
  if (!grid_fits(M_PI * rings * rings, error)) return NULL;

  Polar *polar = layout_new(sizeof(Polar));
  Layout *layout = &polar->layout;
  polar->width = width;
  layout->middle = middle;
  layout->is_polar = true;
  layout->angle = spec->angle;
  layout->center = center;
  layout->add_side = add_side;
  layout->add_cell = add_cell;
  layout->add_passage = add_passage;
  layout->locate = locate;
  layout->destroy = destroy;
  uint32_t cells = 0, count = 1, turns = spec->turns > 1 ? spec->turns : 2;
  for (uint32_t k = 0; k < (uint32_t)rings; k++) {
    uint32_t arcs = k + 1 == (uint32_t)rings                 ? 1
                    : k == 0                                 ? (6 + turns) / turns * turns
                    : 2 * M_PI * (k + 1.5) / count > M_SQRT2 ? 2
                                                             : 1;
    add_ring(polar, (Ring){1 + cells, count, arcs, 0});
    cells += count;
    count *= arcs;
  }
  link_cells(polar, cells);
  keep_wanted(polar, region, slack, spec->covers);
  return layout;
}
