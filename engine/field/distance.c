// For painting, the samples are halved again and again, and each part keeps only the edges that
// can be the nearest somewhere in its box.
#include "field/distance.h"

#include "field/kernels.h"

// Points come in runs of neighbours, and each bounds the next one's distance and often its side.
static void sample_distance(const Field *field, const Vec *points, size_t count, double *values) {
  const Region *region = field->owns[0];
  double last = INFINITY;
  bool inside = false;
  for (size_t i = 0; i < count; i++) {
    double moved = i ? vec_distance(points[i - 1], points[i]) : INFINITY;
    if (!(moved * 1.001 < last)) inside = region_contains(region, points[i]);
    last = region_nearest_within(region, points[i], (last + moved) * 1.001 + 1e-3, NULL);
    values[i] = !region->edges.count ? NAN : inside ? -last : last;
  }
}

static double box_radius(Box box) {
  return vec_length((Vec){box_width(box), box_height(box)}) / 2;
}

static Interval bound_distance(const Field *field, Box box) {
  const Region *region = field->owns[0];
  if (!region->edges.count) return INTERVAL_NONE;
  double middle = field_at(field, box_center(box)), radius = box_radius(box) * (1 + 1e-9);
  return (Interval){greater(middle - radius, region->has_area ? -INFINITY : 0), middle + radius,
                    false};
}

// A box, and how far its corners lie from the edge that is nearest to its centre.
typedef struct {
  Vec center, corners[4];
  double radius, limits[4];
} Culler;

static Vec foot_on(const Edge *edge, Vec point) {
  return vec_lerp(edge->from, edge->to, segment_project(edge->from, edge->to, point));
}

static Culler culler_new(Box box, const Edge *nearest, double slack) {
  Culler culler = {
      box_center(box),
      {{box.left, box.top}, {box.right, box.top}, {box.left, box.bottom}, {box.right, box.bottom}},
      box_radius(box),
      {0}};
  for (int i = 0; i < 4; i++)
    culler.limits[i] = segment_distance(nearest->from, nearest->to, culler.corners[i]) - slack;
  return culler;
}

// For a convex thing whose nearest point to the centre is `foot`. Its distance is convex, so never
// below its tangent plane. If that plane is above the limits at all corners, it is so everywhere.
// Whatever may touch the box is kept, since the sign depends on it.
static bool may_be_nearest(const Culler *culler, Vec foot) {
  Vec away = vec_sub(culler->center, foot);
  double distance = vec_length(away);
  bool may = distance <= culler->radius;
  for (int i = 0; i < 4; i++)
    may |= vec_dot(away, vec_sub(culler->corners[i], foot)) <= culler->limits[i] * distance;
  return may;
}

enum { RUN = 16 * SPAN, HALVINGS = 8 };

typedef struct {
  const Samples *samples;
  double *values;
  double slack;                     // The error allowed at each halving.
  Box boxes[SAMPLES_MAX / RUN + 1]; // Round each run of samples.
  ARRAY(Edge) edges;                // The lists of the parts under way, one after another.
} Search;

static void gather_edges(Search *search, const Region *region, const Culler *culler, size_t node) {
  const BoxTree *tree = region->tree;
  Box box = tree->nodes[node];
  if (box_is_empty(box) ||
      !may_be_nearest(culler, (Vec){clamp(culler->center.x, box.left, box.right),
                                    clamp(culler->center.y, box.top, box.bottom)}))
    return;
  if (node >= tree->first_leaf) {
    array_push(&search->edges, region->edges.at[tree->entries[node - tree->first_leaf]]);
    return;
  }
  gather_edges(search, region, culler, 2 * node);
  gather_edges(search, region, culler, 2 * node + 1);
}

// Appends those of the edges from `first` on that matter within the box.
static void cull_edges(Search *search, size_t first, Box box) {
  size_t end = search->edges.count, nearest = first;
  array_reserve(&search->edges, end - first);
  Edge *edges = search->edges.at;
  double least = INFINITY;
  for (size_t i = first; i < end; i++) {
    double gap = box_squared_gap(box_at(foot_on(&edges[i], box_center(box))), box_center(box));
    if (gap < least) nearest = i;
    least = lesser(gap, least);
  }
  Culler culler = culler_new(box, &edges[nearest], search->slack);
  for (size_t i = first; i < end; i++)
    if (i == nearest || may_be_nearest(&culler, foot_on(&edges[i], culler.center)))
      edges[search->edges.count++] = edges[i];
}

static Box box_of_runs(const Search *search, size_t first, size_t end) {
  Box box = BOX_EMPTY;
  for (size_t run = first; run < end; run++) box = box_union(box, search->boxes[run]);
  return box_grown(box, search->samples->pixel / 100);
}

// Off the centre, where no edge of a regular drawing will pass exactly.
static Vec anchor_in(Box box) {
  return (Vec){lerp(box.left, box.right, 0.487113), lerp(box.top, box.bottom, 0.517379)};
}

static int winding_between(const Edge *edges, size_t count, Vec from, Vec to) {
  int winding = 0;
  Vec way = vec_sub(to, from);
  for (const Edge *edge = edges; edge < edges + count; edge++) {
    Vec along = vec_sub(edge->to, edge->from);
    if (edge->bounds_area && (vec_cross(way, vec_sub(edge->from, from)) > 0) !=
                                 (vec_cross(way, vec_sub(edge->to, from)) > 0))
      winding += (vec_cross(along, vec_sub(to, edge->from)) > 0) -
                 (vec_cross(along, vec_sub(from, edge->from)) > 0);
  }
  return winding;
}

// The edges from `listed` on, and the winding at `anchor`, are those of a box round these runs.
static void solve(Search *search, size_t first, size_t end, size_t listed, Vec anchor,
                  int winding) {
  Box box = box_of_runs(search, first, end);
  size_t own = search->edges.count;
  winding += winding_between(search->edges.at + listed, own - listed, anchor, anchor_in(box));
  anchor = anchor_in(box);
  cull_edges(search, listed, box);
  size_t count = search->edges.count - own;
  if (count > 2 && end - first > 1) {
    solve(search, first, (first + end) / 2, own, anchor, winding);
    solve(search, (first + end) / 2, end, own, anchor, winding);
  } else {
    NearEdges near = {search->edges.at + own, count, box, anchor, winding};
    CPU_PICK(distances)
    (&near, search->samples, first * RUN,
     (size_t)lesser((double)(end * RUN), (double)search->samples->count), search->values);
  }
  search->edges.count = own;
}

static void fill_distance(const Field *field, const FieldQuery *query, double *values) {
  const Region *region = field->owns[0];
  const Samples *samples = query->samples;
  Search search = {.samples = samples, .values = values, .slack = query->tolerance / HALVINGS};
  size_t runs = 0;
  for (size_t at = 0; at < samples->count; at += RUN)
    search.boxes[runs++] =
        CPU_PICK(samples_box)(samples, at, samples->count - at < RUN ? samples->count : at + RUN);
  Box box = box_of_runs(&search, 0, runs);
  const Edge *nearest = region_nearest_edge(region, box_center(box));
  Culler culler = culler_new(box, nearest, search.slack);
  gather_edges(&search, region, &culler, 1);
  bool is_listed = false;
  for (size_t i = 0; i < search.edges.count; i++)
    is_listed |= vec_equal(search.edges.at[i].from, nearest->from) &&
                 vec_equal(search.edges.at[i].to, nearest->to);
  if (!is_listed) array_push(&search.edges, *nearest);
  solve(&search, 0, runs, 0, anchor_in(box), region_winding(region, anchor_in(box)));
  array_free(&search.edges);
  CPU_PICK(clamp_values)(values, samples->count, query->bounds);
}

Field *field_distance(const Shapes *shapes) {
  static const FieldKind KIND = {
      .bound = bound_distance, .fill = fill_distance, .uses_tolerance = true};
  Field *field = field_new(sizeof(Field), "distance", sample_distance, &KIND);
  field->owns[0] = object_keep(shapes_region(shapes));
  field->sharp = true; // It is measured in lengths, so a ramp's 0..1 may be less than a pixel.
  hash_join(&field->digest, shapes_digest(shapes));
  return field;
}
