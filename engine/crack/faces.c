// Each edge is two half-edges. Taking the sharpest right turn at every node leads round a face:
// clockwise along its outline, and anticlockwise round its holes.
#include "crack/faces.h"

#include "base/groups.h"
#include "geom/inside.h"
#include "geom/measure.h"

// Half-edges 2n and 2n + 1 are the two directions of edge n.
typedef struct {
  const Web *web;
  uint32_t *same;   // Groups of nodes that lie too close to tell apart.
  Indices from;     // By half-edge.
  Indices segments; // By edge.
  Bytes gone;       // By edge.
  uint32_t *first;  // By node, into `leaving`, and one more for the end.
  uint32_t *leaving;
  uint32_t *next; // By half-edge.
} Mesh;

static void add_edge(Mesh *mesh, uint32_t segment, uint32_t from, uint32_t to) {
  const Vec *nodes = mesh->web->nodes.at;
  if (box_size(box_between(nodes[from], nodes[to])) <= 4 * mesh->web->tolerance)
    groups_join(mesh->same, from, to);
  array_push(&mesh->from, from);
  array_push(&mesh->from, to);
  array_push(&mesh->segments, segment);
}

static void list_edges(Mesh *mesh, const Strands *strands) {
  size_t most = strands->segment_count + mesh->web->junctions.count;
  array_reserve(&mesh->from, 2 * most);
  array_reserve(&mesh->segments, most);
  array_reserve(&mesh->gone, most);
  for (uint32_t i = 0; i < strands->segment_count; i++) {
    uint32_t from = mesh->web->segments.at[i].from;
    for (uint32_t k = strands->first_junction[i]; k < strands->first_junction[i + 1]; k++) {
      add_edge(mesh, i, from, strands->junctions[k]);
      from = strands->junctions[k];
    }
    add_edge(mesh, i, from, mesh->web->segments.at[i].to);
  }
  for (size_t i = 0; i < mesh->from.count; i++)
    mesh->from.at[i] = groups_find(mesh->same, mesh->from.at[i]);
  for (size_t i = 0; i < mesh->from.count; i += 2)
    array_push(&mesh->gone, mesh->from.at[i] == mesh->from.at[i + 1]);
}

// Rises with the angle. It is taken from the whole segment, since an edge may be very short.
static double bearing(const Mesh *mesh, uint32_t half) {
  const Segment *segment = &mesh->web->segments.at[mesh->segments.at[half / 2]];
  Vec way = vec_scale(vec_sub(mesh->web->nodes.at[segment->to], mesh->web->nodes.at[segment->from]),
                      half & 1 ? -1 : 1);
  double share = way.x / (fabs(way.x) + fabs(way.y));
  return way.y >= 0 ? 1 - share : 3 + share;
}

static int compare_bearings(const void *a, const void *b, void *mesh) {
  uint32_t left = *(const uint32_t *)a, right = *(const uint32_t *)b;
  int order = ORDER(bearing(mesh, left), bearing(mesh, right));
  return order ? order : ORDER(left, right);
}

// Nearly every junction has three edges, and only their order round it matters.
static void sort_round(Mesh *mesh, uint32_t *halves, size_t count) {
  if (count > 3) qsort_r(halves, count, sizeof *halves, compare_bearings, mesh);
  if (count != 3) return;
  double a = bearing(mesh, halves[0]), b = bearing(mesh, halves[1]), c = bearing(mesh, halves[2]);
  if ((a <= b) + (b <= c) + (c < a) != 2) SWAP(halves[0], halves[1]);
}

static void sort_round_nodes(Mesh *mesh) {
  size_t nodes = mesh->web->nodes.count;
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
    sort_round(mesh, mesh->leaving + first[node], first[node + 1] - first[node]);
  }
  memory_free(reached_from);
}

static void link_turns(Mesh *mesh) {
  for (size_t node = 0; node < mesh->web->nodes.count; node++) {
    uint32_t lowest = NONE, previous = NONE;
    for (uint32_t i = mesh->first[node]; i < mesh->first[node + 1]; i++) {
      uint32_t half = mesh->leaving[i];
      if (mesh->gone.at[half / 2]) continue;
      if (lowest == NONE) lowest = half;
      mesh->next[half ^ 1] = previous;
      previous = half;
    }
    if (lowest != NONE) mesh->next[lowest ^ 1] = previous;
  }
}

// Says whether there were any.
static bool drop_dangling_edges(Mesh *mesh) {
  size_t dropped = 0;
  uint32_t *cycles = NEW(uint32_t, mesh->from.count);
  for (uint32_t start = 0; start < mesh->from.count; start++)
    for (uint32_t half = start; !mesh->gone.at[half / 2] && !cycles[half]; half = mesh->next[half])
      cycles[half] = start + 1;
  for (size_t edge = 0; edge < mesh->gone.count; edge++)
    dropped += mesh->gone.at[edge] |= cycles[2 * edge] == cycles[2 * edge + 1];
  memory_free(cycles);
  return dropped;
}

typedef struct {
  double area;
  uint32_t island;    // Of the connected edges that it belongs to.
  uint32_t next_hole; // Of this outline, or of the one that this is a hole in.
  bool has_crack;
} Ring;

typedef struct {
  Shapes *shapes; // A contour for each ring.
  ARRAY(Ring) all;
} Rings;

static void add_ring(Rings *rings, Mesh *mesh, const uint32_t *halves, size_t count) {
  Ring ring = {.island = groups_find(mesh->same, mesh->from.at[halves[0]]), .next_hole = NONE};
  for (size_t i = 0; i < count; i++) {
    (i ? shapes_line_to : shapes_move_to)(rings->shapes,
                                          mesh->web->nodes.at[mesh->from.at[halves[i]]]);
    ring.has_crack |= mesh->segments.at[halves[i] / 2] >= mesh->web->wall_count;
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

// A cycle that passes a node twice is cut there, so that no ring touches itself.
static Rings trace_rings(Mesh *mesh) {
  Rings rings = {.shapes = shapes_new()};
  uint32_t *depth_at = NEW(uint32_t, mesh->web->nodes.count);
  Indices trail = {0};
  array_reserve(&rings.shapes->points, mesh->from.count);
  for (size_t edge = 0; edge < mesh->gone.count; edge++)
    if (!mesh->gone.at[edge])
      groups_join(mesh->same, mesh->from.at[2 * edge], mesh->from.at[2 * edge + 1]);
  for (uint32_t start = 0; start < mesh->from.count; start++) {
    size_t first = rings.all.count;
    for (uint32_t half = start; !mesh->gone.at[half / 2] && mesh->next[half] != NONE;) {
      array_push(&trail, half);
      depth_at[mesh->from.at[half]] = (uint32_t)trail.count;
      uint32_t back = depth_at[mesh->from.at[half ^ 1]], after = mesh->next[half];
      if (back) add_ring(&rings, mesh, trail.at + back - 1, trail.count - back + 1);
      while (back && trail.count >= back) depth_at[mesh->from.at[trail.at[--trail.count]]] = 0;
      mesh->next[half] = NONE;
      half = after;
    }
    for (size_t outline = first; outline < rings.all.count; outline++)
      for (size_t hole = first; rings.all.at[outline].area > 0 && hole < rings.all.count; hole++)
        if (rings.all.at[hole].area < 0) give_hole(&rings, outline, hole);
  }
  array_free(&trail);
  memory_free(depth_at);
  return rings;
}

// Each hole that touches no outline belongs to the smallest one round it.
static void place_holes(Rings *rings) {
  size_t loose = 0;
  for (size_t i = 0; i < rings->all.count; i++) loose += rings->all.at[i].area < 0;
  if (loose <= 1) return; // That one is the outside.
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
static bool lies_within(const Web *web, const Rings *rings, uint32_t outline) {
  if (rings->all.at[outline].has_crack) return true;
  Shapes *face = shapes_new();
  face->tidy = true;
  add_face(face, rings, outline);
  bool inside = region_contains(web->region, inside_point(face, 0));
  object_drop(face);
  return inside;
}

static Rings find_rings(const Strands *strands) {
  Mesh mesh = {.web = strands->web, .same = groups_new(strands->web->nodes.count)};
  list_edges(&mesh, strands);
  sort_round_nodes(&mesh);
  mesh.next = NEW(uint32_t, mesh.from.count);
  link_turns(&mesh);
  if (drop_dangling_edges(&mesh)) link_turns(&mesh);
  memory_free(mesh.first);
  memory_free(mesh.leaving);
  Rings rings = trace_rings(&mesh);
  memory_free(mesh.next);
  memory_free(mesh.same);
  array_free(&mesh.from);
  array_free(&mesh.segments);
  array_free(&mesh.gone);
  return rings;
}

Shapes *strands_faces(const Strands *strands) {
  Rings rings = find_rings(strands);
  place_holes(&rings);
  Shapes *faces = shapes_new();
  faces->tidy = faces->disjoint = true;
  array_reserve(&faces->points, rings.shapes->points.count);
  for (uint32_t i = 0; i < rings.all.count; i++)
    if (rings.all.at[i].area > 0 && lies_within(strands->web, &rings, i))
      add_face(faces, &rings, i);
  object_drop(rings.shapes);
  array_free(&rings.all);
  return faces;
}
