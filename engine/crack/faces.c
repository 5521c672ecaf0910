// Each edge is two half-edges. Taking the sharpest right turn at every node leads round a face:
// clockwise along its outline, and anticlockwise round its holes.
#include "crack/faces.h"

#include <glib.h>

#include "base/groups.h"
#include "geom/inside.h"
#include "geom/measure.h"

// Half-edges 2n and 2n + 1 are the two directions of edge n.
typedef struct {
  const CrackGraph *graph;
  uint32_t *same;    // Groups of nodes that lie too close to tell apart.
  Indices from;      // By half-edge.
  Numbers bearings;  // By half-edge.
  size_t wall_edges; // They come first.
  Bytes gone;        // By edge.
  uint32_t *first;   // By node, into `leaving`, and one more for the end.
  uint32_t *leaving;
  Indices tour; // The half-edges, cycle after cycle, with NONE at the end of each.
} Mesh;

// Rises with the angle.
static double bearing(Vec way) {
  double share = way.x / (fabs(way.x) + fabs(way.y));
  return way.y >= 0 ? 1 - share : 3 + share;
}

// Cuts a segment at its junctions. The edges take its bearings, since one may be very short.
static void add_edges(Mesh *mesh, const Strands *strands, uint32_t index) {
  const Vec *nodes = mesh->graph->nodes.at;
  Segment segment = mesh->graph->segments.at[index];
  Vec way = vec_sub(nodes[segment.to], nodes[segment.from]);
  double forth = bearing(way), back = bearing(vec_scale(way, -1));
  uint32_t from = segment.from, last = strands->first_junction[index + 1];
  for (uint32_t k = strands->first_junction[index]; k <= last; k++) {
    uint32_t to = k < last ? strands->junctions[k] : segment.to;
    if (box_size(box_between(nodes[from], nodes[to])) <= 4 * mesh->graph->tolerance)
      groups_join(mesh->same, from, to);
    array_push(&mesh->from, from);
    array_push(&mesh->from, to);
    array_push(&mesh->bearings, forth);
    array_push(&mesh->bearings, back);
    from = to;
  }
}

static void list_edges(Mesh *mesh, const Strands *strands) {
  size_t most = strands->segment_count + mesh->graph->junctions.count;
  array_reserve(&mesh->from, 2 * most);
  array_reserve(&mesh->bearings, 2 * most);
  array_reserve(&mesh->gone, most);
  for (uint32_t i = 0; i < strands->segment_count; i++) {
    add_edges(mesh, strands, i);
    if (i < mesh->graph->wall_count) mesh->wall_edges = mesh->from.count / 2;
  }
  for (size_t i = 0; i < mesh->from.count; i++)
    mesh->from.at[i] = groups_find(mesh->same, mesh->from.at[i]);
  for (size_t i = 0; i < mesh->from.count; i += 2)
    array_push(&mesh->gone, mesh->from.at[i] == mesh->from.at[i + 1]);
}

static int compare_bearings(const void *a, const void *b, void *context) {
  const double *bearings = context;
  uint32_t left = *(const uint32_t *)a, right = *(const uint32_t *)b;
  int order = ORDER(bearings[left], bearings[right]);
  return order ? order : ORDER(left, right);
}

// Nearly every junction has three edges, and only their order round it matters.
static void sort_round(double *bearings, uint32_t *halves, size_t count) {
  if (count > 3) g_qsort_with_data(halves, (int)count, sizeof *halves, compare_bearings, bearings);
  if (count != 3) return;
  double a = bearings[halves[0]], b = bearings[halves[1]], c = bearings[halves[2]];
  bool is_sorted = (a <= b) + (b <= c) + (c < a) == 2;
  uint32_t first = halves[!is_sorted], second = halves[is_sorted];
  halves[0] = first;
  halves[1] = second;
}

static void sort_round_nodes(Mesh *mesh) {
  size_t nodes = mesh->graph->nodes.count;
  uint32_t *first = mesh->first = NEW(uint32_t, nodes + 2);
  mesh->leaving = NEW(uint32_t, mesh->from.count);
  for (size_t half = 0; half < mesh->from.count; half++) first[mesh->from.at[half] + 2]++;
  for (size_t node = 0; node < nodes; node++) first[node + 2] += first[node + 1];
  for (uint32_t half = 0; half < mesh->from.count; half++)
    mesh->leaving[first[mesh->from.at[half] + 1]++] = half;
  uint32_t *reached_from = NEW(uint32_t, nodes);
  for (uint32_t node = 0; node < nodes; node++) {
    // Walls that lie on one another give the same edge twice.
    for (uint32_t i = first[node]; i < first[node + 1]; i++) {
      uint32_t half = mesh->leaving[i], *mark = &reached_from[mesh->from.at[half ^ 1]];
      if (*mark == node + 1) mesh->gone.at[half / 2] = true;
      *mark = node + 1;
    }
    sort_round(mesh->bearings.at, mesh->leaving + first[node], first[node + 1] - first[node]);
  }
  memory_free(reached_from);
}

// By half-edge, the one that follows it, or 0 if it is gone.
static uint32_t *link_turns(const Mesh *mesh) {
  uint32_t *next = NEW(uint32_t, mesh->from.count);
  for (size_t node = 0; node < mesh->graph->nodes.count; node++) {
    uint32_t lowest = NONE, previous = NONE;
    for (uint32_t i = mesh->first[node]; i < mesh->first[node + 1]; i++) {
      uint32_t half = mesh->leaving[i];
      if (mesh->gone.at[half / 2]) continue;
      if (lowest == NONE) lowest = half;
      next[half ^ 1] = previous;
      previous = half;
    }
    if (lowest != NONE) next[lowest ^ 1] = previous;
  }
  return next;
}

// Makes the tour, and returns for each half-edge the lowest of its cycle. That takes the place of
// its link, which saves reading a second table at random.
static uint32_t *tour_cycles(Mesh *mesh) {
  uint32_t *links = link_turns(mesh);
  mesh->tour.count = 0;
  array_reserve(&mesh->tour, mesh->from.count + mesh->from.count / 2);
  for (uint32_t lowest = 0; lowest < mesh->from.count; lowest++) {
    if (links[lowest] <= lowest) continue; // It is gone, or has been toured.
    uint32_t half = lowest;
    do {
      array_push(&mesh->tour, half);
      uint32_t next = links[half];
      links[half] = lowest;
      half = next;
    } while (half != lowest);
    array_push(&mesh->tour, NONE);
  }
  return links;
}

// An edge dangles when it has the same cycle on both sides.
static void tour_without_dangling_edges(Mesh *mesh) {
  bool any = false;
  uint32_t *cycles = tour_cycles(mesh);
  for (size_t edge = 0; edge < mesh->gone.count; edge++)
    any |= mesh->gone.at[edge] |= cycles[2 * edge] == cycles[2 * edge + 1];
  memory_free(cycles);
  if (any) memory_free(tour_cycles(mesh));
}

typedef struct {
  double area;
  uint32_t island;    // One of its nodes, and then the group of all that are connected to it.
  uint32_t next_hole; // Of this outline, or of the one that this is a hole in.
  bool has_crack;
} Ring;

typedef struct {
  Shapes *shapes; // A contour for each ring.
  ARRAY(Ring) all;
} Rings;

static void add_ring(Rings *rings, const Mesh *mesh, const uint32_t *halves, size_t count) {
  Ring ring = {.island = mesh->from.at[halves[0]], .next_hole = NONE};
  for (size_t i = 0; i < count; i++) {
    (i ? shapes_line_to : shapes_move_to)(rings->shapes,
                                          mesh->graph->nodes.at[mesh->from.at[halves[i]]]);
    ring.has_crack |= halves[i] / 2 >= mesh->wall_edges;
  }
  array_last(&rings->shapes->contours).closed = true;
  ring.area =
      ring_signed_area(rings->shapes->points.at + rings->shapes->points.count - count, count);
  array_push(&rings->all, ring);
}

static void give_hole(Rings *rings, size_t outline, size_t hole) {
  rings->all.at[hole].next_hole = rings->all.at[outline].next_hole;
  rings->all.at[outline].next_hole = (uint32_t)hole;
  rings->all.at[hole].area = 0;
}

// The tour jumps about in memory, so what it will soon need is prefetched.
static inline __attribute__((always_inline)) void fetch_ahead(const Mesh *mesh, size_t step,
                                                              const uint32_t *depth_at) {
  enum { AHEAD = 16 };
  if (step + 2 * AHEAD >= mesh->tour.count) return;
  uint32_t soon = mesh->tour.at[step + AHEAD], later = mesh->tour.at[step + 2 * AHEAD];
  if (later != NONE) __builtin_prefetch(&mesh->from.at[later]);
  if (soon == NONE) return;
  __builtin_prefetch(&depth_at[mesh->from.at[soon]]);
  __builtin_prefetch(&mesh->graph->nodes.at[mesh->from.at[soon]]);
}

// A cycle that passes a node twice is cut there, so that no ring touches itself.
static Rings trace_rings(const Mesh *mesh) {
  Rings rings = {.shapes = shapes_new()};
  uint32_t *depth_at = NEW(uint32_t, mesh->graph->nodes.count);
  Indices trail = {0};
  array_reserve(&rings.shapes->points, mesh->from.count);
  for (size_t step = 0; step < mesh->tour.count; step++) {
    size_t first = rings.all.count;
    for (uint32_t half; (half = mesh->tour.at[step]) != NONE; step++) {
      fetch_ahead(mesh, step, depth_at);
      array_push(&trail, half);
      depth_at[mesh->from.at[half]] = (uint32_t)trail.count;
      uint32_t back = depth_at[mesh->from.at[half ^ 1]];
      if (back) add_ring(&rings, mesh, trail.at + back - 1, trail.count - back + 1);
      while (back && trail.count >= back) depth_at[mesh->from.at[trail.at[--trail.count]]] = 0;
    }
    for (size_t outline = first; outline < rings.all.count; outline++)
      for (size_t hole = first; rings.all.at[outline].area > 0 && hole < rings.all.count; hole++)
        if (rings.all.at[hole].area < 0) give_hole(&rings, outline, hole);
  }
  array_free(&trail);
  memory_free(depth_at);
  return rings;
}

static size_t count_loose_holes(const Rings *rings) {
  size_t loose = 0;
  for (size_t i = 0; i < rings->all.count; i++) loose += rings->all.at[i].area < 0;
  return loose;
}

static void find_islands(Rings *rings, Mesh *mesh) {
  for (size_t edge = 0; edge < mesh->gone.count; edge++)
    if (!mesh->gone.at[edge])
      groups_join(mesh->same, mesh->from.at[2 * edge], mesh->from.at[2 * edge + 1]);
  for (size_t i = 0; i < rings->all.count; i++)
    rings->all.at[i].island = groups_find(mesh->same, rings->all.at[i].island);
}

// Each hole that touches no outline belongs to the smallest one round it.
static void place_holes(Rings *rings) {
  const Shapes *shapes = rings->shapes;
  const Contour *contours = shapes->contours.at;
  Box *boxes = NEW(Box, rings->all.count);
  for (size_t i = 0; i < rings->all.count; i++)
    boxes[i] = rings->all.at[i].area > 0
                   ? box_around(contour_points(shapes, &contours[i]), contours[i].count)
                   : BOX_EMPTY;
  BoxTree *tree = box_tree_new(boxes, rings->all.count);
  const Ring *all = rings->all.at;
  for (size_t hole = 0; hole < rings->all.count; hole++) {
    if (all[hole].area >= 0) continue;
    Vec probe = *contour_points(shapes, &contours[hole]);
    uint32_t best = NONE;
    BoxSearch search = box_search(tree, box_at(probe));
    for (uint32_t i; (i = box_search_next(&search)) != NONE;)
      if (all[i].island != all[hole].island && (best == NONE || all[i].area < all[best].area) &&
          ring_winding(contour_points(shapes, &contours[i]), contours[i].count, probe))
        best = i;
    if (best != NONE) give_hole(rings, best, hole);
  }
  object_drop(tree);
  memory_free(boxes);
}

static void add_face(Shapes *faces, const Rings *rings, uint32_t outline) {
  for (uint32_t i = outline; i != NONE; i = rings->all.at[i].next_hole)
    shapes_add_contour(faces, rings->shapes, &rings->shapes->contours.at[i]);
  shapes_end_item(faces);
}

// Walls alone may also enclose a hole in the area, or some place beyond it.
static bool lies_within(const CrackGraph *graph, const Rings *rings, uint32_t outline) {
  if (rings->all.at[outline].has_crack) return true;
  Shapes *face = shapes_new();
  face->tidy = true;
  add_face(face, rings, outline);
  bool inside = region_contains(graph->region, inside_point(face, 0));
  object_drop(face);
  return inside;
}

static Rings find_rings(const Strands *strands) {
  Mesh mesh = {.graph = strands->graph, .same = groups_new(strands->graph->nodes.count)};
  list_edges(&mesh, strands);
  sort_round_nodes(&mesh);
  array_free(&mesh.bearings);
  tour_without_dangling_edges(&mesh);
  memory_free(mesh.first);
  memory_free(mesh.leaving);
  Rings rings = trace_rings(&mesh);
  // One loose hole is the outside.
  if (count_loose_holes(&rings) > 1) {
    find_islands(&rings, &mesh);
    place_holes(&rings);
  }
  memory_free(mesh.same);
  array_free(&mesh.from);
  array_free(&mesh.tour);
  array_free(&mesh.gone);
  return rings;
}

Shapes *strands_faces(const Strands *strands) {
  Rings rings = find_rings(strands);
  Shapes *faces = shapes_new();
  faces->tidy = faces->disjoint = true;
  array_reserve(&faces->points, rings.shapes->points.count);
  for (uint32_t i = 0; i < rings.all.count; i++)
    if (rings.all.at[i].area > 0 && lies_within(strands->graph, &rings, i))
      add_face(faces, &rings, i);
  object_drop(rings.shapes);
  array_free(&rings.all);
  return faces;
}
