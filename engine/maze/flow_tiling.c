// The walls of a flow maze are the edges of its sites' Voronoi diagram that part two cells. Between
// two cells of a row that is a line square to it, and between two rows it runs along their middle.
#include "base/groups.h"
#include "geom/boolean.h"
#include "geom/borders.h"
#include "geom/curve.h"
#include "geom/delaunay.h"
#include "geom/measure.h"
#include "geom/overlay.h"
#include "maze/flow_rows.h"

// A share of a cell's width. Corners that are nearer become one, so that walls cross cleanly.
static const double LEAST_EDGE = 0.1;

enum { GUARDS = 8 }; // Distant sites, which give every true one a closed cell.

typedef struct {
  const FlowRows *rows;
  Points sites;
  Indices triangles;
} Diagram;

static uint32_t least_of(uint32_t a, uint32_t b) {
  return a < b ? a : b;
}

static uint32_t cell_of(const Diagram *all, uint32_t site) {
  return site < all->rows->sites.count ? all->rows->sites.at[site].cell : NONE;
}

// Whether a site has another after it on its row.
static bool leads_on(const Diagram *all, uint32_t site) {
  const FlowCell *cells = all->rows->cells.at;
  return site != NONE && cell_of(all, site + 1) != NONE &&
         cells[cell_of(all, site)].row == cells[cell_of(all, site + 1)].row;
}

static double distance_to_row(const Diagram *all, uint32_t site, Vec point) {
  const Vec *at = all->sites.at + site;
  return lesser(segment_distance(*at, at[leads_on(all, site)], point),
                segment_distance(*at, at[-(int)leads_on(all, site - 1)], point));
}

// A triangle's circumcentre. Those along a wall zigzag, since a row is taken as points, so each is
// moved to lie as far from both rows themselves.
static Vec corner_of(const Diagram *all, const uint32_t *sites) {
  Vec a = all->sites.at[sites[0]], b = vec_sub(all->sites.at[sites[1]], a),
      c = vec_sub(all->sites.at[sites[2]], a);
  Vec toward = vec_sub(vec_scale(b, vec_dot(c, c)), vec_scale(c, vec_dot(b, b)));
  double area = vec_cross(b, c);
  Vec corner = area > 0 ? vec_step(a, vec_right(toward), 0.5 / area) : a;
  for (int i = 0; i < 3; i++) {
    uint32_t first = least_of(sites[i], sites[(i + 1) % 3]), other = sites[(i + 2) % 3];
    if (sites[i] + sites[(i + 1) % 3] != 2 * first + 1 || !leads_on(all, first) ||
        cell_of(all, other) == NONE || other + 1 == first || other == first + 2)
      continue;
    Vec middle = vec_lerp(all->sites.at[first], all->sites.at[first + 1], 0.5);
    return vec_step(corner, vec_unit(vec_sub(corner, middle)),
                    (distance_to_row(all, other, corner) - vec_distance(middle, corner)) / 2);
  }
  return corner;
}

static bool is_junction(const Diagram *all, const uint32_t *sites) {
  uint32_t a = cell_of(all, sites[0]), b = cell_of(all, sites[1]), c = cell_of(all, sites[2]);
  return a != b && b != c && c != a;
}

static void weld_short_edges(const Diagram *all, Borders *walls) {
  uint32_t *groups = groups_new(walls->corners.count);
  Vec *corners = walls->corners.at;
  uint32_t *ranks = NEW(uint32_t, walls->corners.count); // A junction stays where it is.
  for (size_t i = 0; i < walls->corners.count; i++)
    ranks[i] = is_junction(all, all->triangles.at + 3 * i);
  for (const Border *wall = walls->all.at; wall < walls->all.at + walls->all.count; wall++) {
    uint32_t a = groups_find(groups, wall->from), b = groups_find(groups, wall->to);
    if (a == b ||
        vec_distance(corners[a], corners[b]) > LEAST_EDGE * all->rows->cells.at[wall->item].width)
      continue;
    uint32_t rank = ranks[a] + ranks[b];
    corners[a] = corners[b] =
        vec_lerp(corners[a], corners[b], rank ? (double)ranks[b] / rank : 0.5);
    ranks[a] = ranks[b] = rank;
    groups_join(groups, a, b);
  }
  size_t kept = 0;
  for (size_t i = 0; i < walls->all.count; i++) {
    Border wall = walls->all.at[i];
    wall.from = groups_find(groups, wall.from);
    wall.to = groups_find(groups, wall.to);
    if (wall.from != wall.to) walls->all.at[kept++] = wall;
  }
  walls->all.count = kept;
  memory_free(ranks);
  memory_free(groups);
}

static Shapes *whole_cells(const FlowRows *rows, Box bounds) {
  Diagram all = {.rows = rows};
  for (size_t i = 0; i < rows->sites.count; i++) array_push(&all.sites, rows->sites.at[i].at);
  for (int i = 0; i < GUARDS; i++)
    array_push(&all.sites, vec_step(box_center(bounds), vec_heading(10 + 360.0 * i / GUARDS),
                                    3 * box_size(bounds)));
  all.triangles = delaunay_triangles(all.sites.at, all.sites.count);
  Borders walls = {0};
  Map by_edge = {0};
  for (uint32_t triangle = 0; triangle < all.triangles.count / 3; triangle++) {
    const uint32_t *sites = all.triangles.at + 3 * (size_t)triangle;
    array_push(&walls.corners, corner_of(&all, sites));
    for (int i = 0; i < 3; i++) {
      uint32_t from = sites[i], to = sites[(i + 1) % 3];
      if (cell_of(&all, from) == cell_of(&all, to)) continue;
      uint32_t other = map_put(&by_edge, map_pair(least_of(from, to), from ^ to), triangle);
      if (other == NONE) continue;
      if (cell_of(&all, from) != NONE)
        array_push(&walls.all, (Border){other, triangle, cell_of(&all, from), NONE});
      if (cell_of(&all, to) != NONE)
        array_push(&walls.all, (Border){triangle, other, cell_of(&all, to), NONE});
    }
  }
  map_free(&by_edge);
  weld_short_edges(&all, &walls);
  Shapes *cells = borders_enclose(&walls, rows->cells.count);
  borders_free(&walls);
  array_free(&all.sites);
  array_free(&all.triangles);
  return cells;
}

// Gives each piece without a cell that of the neighbour with which it shares the longest border.
// Returns whether any got one.
static bool adopt_scraps(const Borders *borders, uint32_t *cells, size_t count) {
  double *longest = NEW(double, count);
  uint32_t *before = memory_copy(cells, count, sizeof *cells);
  bool has_changed = false;
  double length = 0;
  for (size_t i = 0; i < borders->all.count; i++) {
    const Border *border = &borders->all.at[i];
    uint32_t cell = border->twin == NONE ? NONE : before[borders->all.at[border->twin].item];
    if (before[border->item] != NONE || cell == NONE) {
      length = 0;
      continue;
    }
    length += vec_distance(borders->corners.at[border->from], borders->corners.at[border->to]);
    if (length <= longest[border->item]) continue;
    longest[border->item] = length;
    cells[border->item] = cell;
    has_changed = true;
  }
  memory_free(before);
  memory_free(longest);
  return has_changed;
}

static void add_island(FlowRows *rows, const Shapes *pieces, size_t piece) {
  uint32_t row = rows->cells.count ? array_last(&rows->cells).row + 1 : 0;
  array_push(&rows->cells,
             (FlowCell){{NAN, NAN}, {1, 0}, sqrt(fabs(item_signed_area(pieces, piece))), row, 0});
}

// The outline may cut a cell in several pieces, of which only one holds its centre.
static Shapes *without_scraps(FlowRows *rows, const Shapes *cut) {
  Indices owners = {0};
  Shapes *pieces = shapes_parts(cut, &owners);
  uint32_t *cells = owners.at;
  for (size_t i = 0; i < owners.count; i++)
    if (cells[i] >= rows->cells.count || !item_contains(pieces, i, rows->cells.at[cells[i]].center))
      cells[i] = NONE;
  Borders borders = borders_find(pieces);
  for (size_t i = 0; i < owners.count; i++) {
    while (cells[i] == NONE && adopt_scraps(&borders, cells, owners.count)) continue;
    if (cells[i] != NONE || !item_has_contour(pieces, i, true)) continue;
    cells[i] = (uint32_t)rows->cells.count;
    add_island(rows, pieces, i);
  }
  Borders walls = {.corners = borders.corners};
  for (const Border *one = borders.all.at; one < borders.all.at + borders.all.count; one++)
    if (one->twin == NONE || cells[borders.all.at[one->twin].item] != cells[one->item])
      array_push(&walls.all, (Border){one->from, one->to, cells[one->item], NONE});
  Shapes *tiles = borders_enclose(&walls, rows->cells.count);
  tiles->tidy = tiles->disjoint = true;
  array_free(&walls.all);
  borders_free(&borders);
  array_free(&owners);
  object_drop(pieces);
  return tiles;
}

typedef struct {
  const Shapes *whole;
  Shapes *cut; // In the order of the list that cut_cells rearranges.
} Cutting;

// Cutting a cell takes time for every point of the outline. So the cells are halved again and
// again, and each half meets only its own part of the outline.
static void cut_cells(Cutting *job, uint32_t *cells, size_t count, const Shapes *area) {
  enum { FEW_POINTS = 200, FEW_CELLS = 16 };
  Box bounds = BOX_EMPTY;
  for (size_t i = 0; i < count; i++) bounds = box_union(bounds, item_bounds(job->whole, cells[i]));
  bool is_wide = box_width(bounds) > box_height(bounds);
  size_t half = 0;
  for (size_t i = 0; i < count; i++) {
    Vec off = vec_sub(box_center(item_bounds(job->whole, cells[i])), box_center(bounds));
    if (!((is_wide ? off.x : off.y) < 0)) continue;
    SWAP(cells[i], cells[half]);
    half++;
  }
  if (area->points.count <= FEW_POINTS || count <= FEW_CELLS || !half || half == count) {
    Shapes *own = shapes_select(job->whole, cells, count),
           *cut = shapes_combined(own, area, BOOLEAN_INTERSECT);
    shapes_add_items(job->cut, cut);
    object_drop(cut);
    object_drop(own);
    return;
  }
  Shapes *window = shapes_new();
  shapes_add_rect(window, box_grown(bounds, box_size(bounds) / 100));
  shapes_end_item(window);
  Shapes *near = shapes_combined(area, window, BOOLEAN_INTERSECT);
  cut_cells(job, cells, half, near);
  cut_cells(job, cells + half, count - half, near);
  object_drop(near);
  object_drop(window);
}

static Shapes *cut_to_outline(const Shapes *whole, const Shapes *area) {
  size_t count = shapes_count(whole);
  uint32_t *cells = NEW(uint32_t, count), *places = NEW(uint32_t, count);
  for (uint32_t i = 0; i < count; i++) cells[i] = i;
  Cutting job = {whole, shapes_new()};
  job.cut->tidy = true;
  cut_cells(&job, cells, count, area);
  for (uint32_t i = 0; i < count; i++) places[cells[i]] = i;
  Shapes *cut = shapes_select(job.cut, places, count);
  cut->disjoint = true;
  object_drop(job.cut);
  memory_free(places);
  memory_free(cells);
  return cut;
}

Shapes *flow_rows_tile(FlowRows *rows, const Shapes *within) {
  const Shapes *area = shapes_merged(within);
  if (!rows->cells.count) return without_scraps(rows, area);
  Shapes *whole = whole_cells(rows, shapes_bounds(area));
  whole->tidy = whole->disjoint = true;
  Shapes *cut = cut_to_outline(whole, area), *tiles = without_scraps(rows, cut);
  object_drop(cut);
  object_drop(whole);
  return tiles;
}
