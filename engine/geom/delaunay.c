// Guibas and Stolfi's divide and conquer. The points are rounded to 30 bits, so that both tests are
// exact in 128-bit integers and every machine agrees.
#include "geom/delaunay.h"

#include "base/sort.h"

typedef struct {
  int32_t x, y;
  uint32_t index;
} Site;

// Edges come in pairs, e and e ^ 1, which run opposite ways.
typedef struct {
  uint32_t origin;     // NONE once it is removed.
  uint32_t next, last; // Round its origin.
} HalfEdge;

typedef struct {
  ARRAY(Site) sites;
  ARRAY(HalfEdge) edges;
  Indices spare;
} Mesh;

static Site origin(const Mesh *mesh, uint32_t edge) {
  return mesh->sites.at[mesh->edges.at[edge].origin];
}
static Site end(const Mesh *mesh, uint32_t edge) {
  return origin(mesh, edge ^ 1);
}
static uint32_t next_on_face(const Mesh *mesh, uint32_t edge) {
  return mesh->edges.at[edge ^ 1].last;
}

static int64_t turn(Site a, Site b, Site c) {
  return (int64_t)(b.x - a.x) * (c.y - a.y) - (int64_t)(b.y - a.y) * (c.x - a.x);
}

static int64_t squared_gap(Site a, Site b) {
  return (int64_t)(a.x - b.x) * (a.x - b.x) + (int64_t)(a.y - b.y) * (a.y - b.y);
}

static bool is_in_circle(Site a, Site b, Site c, Site point) {
  return (__int128_t)squared_gap(a, point) * turn(point, b, c) +
             (__int128_t)squared_gap(b, point) * turn(point, c, a) +
             (__int128_t)squared_gap(c, point) * turn(point, a, b) >
         0;
}

static uint32_t add_edge(Mesh *mesh, uint32_t from, uint32_t to) {
  if (!mesh->spare.count) {
    array_push(&mesh->spare, (uint32_t)mesh->edges.count);
    array_reserve(&mesh->edges, 2);
    mesh->edges.count += 2;
  }
  uint32_t edge = mesh->spare.at[--mesh->spare.count];
  mesh->edges.at[edge] = (HalfEdge){from, edge, edge};
  mesh->edges.at[edge ^ 1] = (HalfEdge){to, edge ^ 1, edge ^ 1};
  return edge;
}

// Joins the two rings round an origin, or parts one.
static void splice(Mesh *mesh, uint32_t a, uint32_t b) {
  HalfEdge *edges = mesh->edges.at;
  SWAP(edges[a].next, edges[b].next);
  edges[edges[a].next].last = a;
  edges[edges[b].next].last = b;
}

// From the end of `a` to the origin of `b`.
static uint32_t join(Mesh *mesh, uint32_t a, uint32_t b) {
  uint32_t edge = add_edge(mesh, mesh->edges.at[a ^ 1].origin, mesh->edges.at[b].origin);
  splice(mesh, edge, next_on_face(mesh, a));
  splice(mesh, edge ^ 1, b);
  return edge;
}

static void remove_edge(Mesh *mesh, uint32_t edge) {
  splice(mesh, edge, mesh->edges.at[edge].last);
  splice(mesh, edge ^ 1, mesh->edges.at[edge ^ 1].last);
  mesh->edges.at[edge].origin = mesh->edges.at[edge ^ 1].origin = NONE;
  array_push(&mesh->spare, edge);
}

// The hull's edges that leave its first site and its last.
typedef struct {
  uint32_t left, right;
} Hull;

static bool rises_from(const Mesh *mesh, uint32_t edge, uint32_t base) {
  return turn(end(mesh, edge), end(mesh, base), origin(mesh, base)) > 0;
}

// The edge on one side that the seam may take next. Those that it would spoil are removed.
static uint32_t candidate(Mesh *mesh, uint32_t base, bool is_left) {
  uint32_t edge = is_left ? mesh->edges.at[base ^ 1].next : mesh->edges.at[base].last;
  if (!rises_from(mesh, edge, base)) return NONE;
  for (;;) {
    uint32_t other = is_left ? mesh->edges.at[edge].next : mesh->edges.at[edge].last;
    if (!is_in_circle(end(mesh, base), origin(mesh, base), end(mesh, edge), end(mesh, other)))
      return edge;
    remove_edge(mesh, edge);
    edge = other;
  }
}

static Hull merge(Mesh *mesh, Hull first, Hull second) {
  uint32_t left = first.right, right = second.left;
  for (;;) {
    if (turn(origin(mesh, right), origin(mesh, left), end(mesh, left)) > 0)
      left = next_on_face(mesh, left);
    else if (turn(origin(mesh, left), end(mesh, right), origin(mesh, right)) > 0)
      right = mesh->edges.at[right ^ 1].next;
    else
      break;
  }
  uint32_t base = join(mesh, right ^ 1, left);
  Hull hull = {origin(mesh, left).index == origin(mesh, first.left).index ? base ^ 1 : first.left,
               origin(mesh, right).index == origin(mesh, second.right).index ? base : second.right};
  for (;;) {
    left = candidate(mesh, base, true);
    right = candidate(mesh, base, false);
    if (left == NONE && right == NONE) return hull;
    bool takes_right =
        left == NONE || (right != NONE && is_in_circle(end(mesh, left), origin(mesh, left),
                                                       origin(mesh, right), end(mesh, right)));
    base = takes_right ? join(mesh, right, base ^ 1) : join(mesh, base ^ 1, left ^ 1);
  }
}

static Hull triangulate(Mesh *mesh, uint32_t first, uint32_t count) {
  if (count > 3) {
    Hull left = triangulate(mesh, first, count / 2);
    return merge(mesh, left, triangulate(mesh, first + count / 2, count - count / 2));
  }
  uint32_t a = add_edge(mesh, first, first + 1);
  if (count == 2) return (Hull){a, a ^ 1};
  uint32_t b = add_edge(mesh, first + 1, first + 2);
  splice(mesh, a ^ 1, b);
  const Site *sites = mesh->sites.at + first;
  int64_t way = turn(sites[0], sites[1], sites[2]);
  uint32_t c = way ? join(mesh, b, a) : NONE;
  return way >= 0 ? (Hull){a, b ^ 1} : (Hull){c ^ 1, c};
}

// The scale is a power of two, so that points on a grid stay exactly in line.
static void add_sites(Mesh *mesh, const Vec *points, size_t count) {
  Box box = box_around(points, count);
  int exponent = 0;
  frexp(greater(box_size(box), 1e-100), &exponent);
  uint64_t *keys = NEW(uint64_t, count);
  for (size_t i = 0; i < count; i++)
    keys[i] = (uint64_t)round(ldexp(points[i].x - box.left, 30 - exponent)) << 32 |
              (uint64_t)round(ldexp(points[i].y - box.top, 30 - exponent));
  uint64_t *places = memory_copy(keys, count, sizeof *keys);
  uint32_t *order = sort_order(keys, count);
  for (size_t i = 0; i < count; i++)
    if (!i || places[order[i]] != places[order[i - 1]])
      array_push(&mesh->sites,
                 (Site){(int32_t)(places[order[i]] >> 32), (int32_t)places[order[i]], order[i]});
  memory_free(order);
  memory_free(places);
  memory_free(keys);
}

// Rounding may have moved a site off a line by a unit or two.
static const double SLACK = 4;

// Whether the face beside the edge is one of the triangles, and not the outside.
static bool is_triangle(const Mesh *mesh, uint32_t a) {
  uint32_t b = next_on_face(mesh, a), c = next_on_face(mesh, b);
  return next_on_face(mesh, c) == a && turn(origin(mesh, a), origin(mesh, b), origin(mesh, c)) > 0;
}

static bool is_flat(const Mesh *mesh) {
  Site first = mesh->sites.at[0], farthest = first;
  for (size_t i = 0; i < mesh->sites.count; i++)
    if (squared_gap(first, mesh->sites.at[i]) > squared_gap(first, farthest))
      farthest = mesh->sites.at[i];
  double slack = SLACK * sqrt((double)squared_gap(first, farthest));
  for (size_t i = 0; i < mesh->sites.count; i++)
    if (fabs((double)turn(first, farthest, mesh->sites.at[i])) > slack) return false;
  return true;
}

// Points that were in line on the hull are not quite so once they are rounded, and the inner ones
// then get triangles with no area. Those are taken off from the outside inward, so that the rest
// still meet along whole edges.
static void trim_hull(Mesh *mesh) {
  Indices waiting = {0};
  bool *is_outer = NEW(bool, mesh->edges.count);
  for (uint32_t a = 0; a < mesh->edges.count; a++)
    if (mesh->edges.at[a].origin != NONE && !is_triangle(mesh, a)) array_push(&waiting, a);
  for (size_t i = 0; i < waiting.count; i++) is_outer[waiting.at[i]] = true;
  while (waiting.count) {
    uint32_t a = waiting.at[--waiting.count] ^ 1;
    if (is_outer[a]) continue;
    uint32_t b = next_on_face(mesh, a), c = next_on_face(mesh, b);
    Site from = origin(mesh, a), to = end(mesh, a), apex = end(mesh, b);
    int64_t base = squared_gap(from, to);
    if (is_outer[b ^ 1] || is_outer[c ^ 1] || squared_gap(from, apex) > base ||
        squared_gap(to, apex) > base || (double)turn(from, to, apex) > SLACK * sqrt((double)base))
      continue;
    remove_edge(mesh, a);
    is_outer[a] = is_outer[b] = is_outer[c] = true;
    array_append(&waiting, ((uint32_t[]){b, c}), 2);
  }
  memory_free(is_outer);
  array_free(&waiting);
}

Indices delaunay_triangles(const Vec *points, size_t count) {
  Mesh mesh = {0};
  Indices corners = {0};
  if (count < 3) return corners;
  add_sites(&mesh, points, count);
  if (!is_flat(&mesh)) triangulate(&mesh, 0, (uint32_t)mesh.sites.count);
  trim_hull(&mesh);
  for (uint32_t a = 0; a < mesh.edges.count; a++) {
    if (mesh.edges.at[a].origin == NONE) continue;
    uint32_t b = next_on_face(&mesh, a), c = next_on_face(&mesh, b);
    Site face[] = {origin(&mesh, a), origin(&mesh, b), origin(&mesh, c)};
    if (a > b || a > c || !is_triangle(&mesh, a)) continue;
    for (size_t i = 0; i < COUNT_OF(face); i++) array_push(&corners, face[i].index);
  }
  array_free(&mesh.sites);
  array_free(&mesh.edges);
  array_free(&mesh.spare);
  return corners;
}
