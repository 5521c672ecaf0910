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
  uint32_t arcs; // The outer ones of each cell.
} Ring;

typedef struct {
  Layout layout;
  double width; // Of a ring, and the disc's radius.
  ARRAY(Ring) rings;
} Polar;

// In widths and degrees.
typedef struct {
  const Ring *ring;
  double inner, from, sweep;
} Sector;

static Sector sector_of(const Layout *layout, uint32_t node) {
  const Polar *polar = (const Polar *)layout;
  size_t low = 0;
  for (size_t high = polar->rings.count; high - low > 1;)
    *(polar->rings.at[(low + high) / 2].first <= node ? &low : &high) = (low + high) / 2;
  const Ring *ring = &polar->rings.at[low];
  return (Sector){ring, (double)low, layout->angle + 360.0 * (node - ring->first) / ring->count,
                  360.0 / ring->count};
}

static Vec point_at(const Layout *layout, double radius, double angle) {
  return vec_step(layout->middle, vec_heading(angle), radius * ((const Polar *)layout)->width);
}

static void arc_to(const Layout *layout, double radius, double from, double sweep, Shapes *out) {
  radius *= ((const Polar *)layout)->width;
  shapes_arc_to(out, &(Matrix){radius, 0, 0, radius, layout->middle.x, layout->middle.y}, from,
                sweep);
}

static Vec center(const Layout *layout, uint32_t node) {
  Sector sector = sector_of(layout, node);
  return node == 1 ? layout->middle
                   : point_at(layout, sector.inner + 0.5, sector.from + sector.sweep / 2);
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

// `slack` allows for a circle's having been flattened, in widths.
static bool is_wanted(const Layout *layout, const Region *region, uint32_t node, double slack,
                      bool covers, Box *box) {
  enum { ARC = 8 };
  Sector s = sector_of(layout, node);
  Vec hull[ARC + 2];
  for (int i = 0; i < ARC; i++)
    hull[i] =
        point_at(layout, s.inner + 1 - slack, s.from + s.sweep * i / (node == 1 ? ARC : ARC - 1));
  double inner = node == 1 ? 0 : (s.inner + slack) / vec_heading(s.sweep / 2).x;
  hull[ARC] = point_at(layout, inner, s.from + s.sweep);
  hull[ARC + 1] = point_at(layout, inner, s.from);
  *box = box_around(hull, ARC + 2);
  return covers ? region_side_of(region, box_grown(*box, ((const Polar *)layout)->width / 4)) !=
                      SIDE_OUTSIDE
                : region_holds(region, hull, node == 1 ? ARC : ARC + 2);
}

static void keep_wanted(Polar *polar, const Region *region, double slack, bool covers) {
  Layout *layout = &polar->layout;
  double clear = region_contains(region, layout->middle)
                     ? region_nearest(region, layout->middle, NULL) / polar->width
                     : 0;
  for (size_t k = 0; k < polar->rings.count; k++) {
    Ring ring = polar->rings.at[k];
    Box box = box_grown(box_at(layout->middle), ((double)k + 1) * polar->width);
    for (uint32_t node = ring.first; node < ring.first + ring.count; node++) {
      if ((double)k + 1 > clear + slack && !is_wanted(layout, region, node, slack, covers, &box))
        continue;
      layout->graph.flags[node] = 0;
      layout->cell_count++;
      layout->bounds = box_union(layout->bounds, box);
    }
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
    array_push(&polar->rings, (Ring){1 + cells, count, arcs});
    cells += count;
    count *= arcs;
  }
  link_cells(polar, cells);
  keep_wanted(polar, region, slack, spec->covers);
  return layout;
}
