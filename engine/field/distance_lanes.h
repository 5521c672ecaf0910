// Signed distances for painting. The samples are halved again and again, and each part keeps only
// the edges that can be the nearest somewhere in its box. All places are from the samples' origin.
#pragma once

#include "base/vector.h"
#include "field/kernels.h"

enum { RUN = 16 * SPAN, HALVINGS = 8 };

// An edge is a point of it near the origin, a unit vector along it, and how far it reaches back and
// forth from there. Its far ends would cost a float its precision.
enum { AT_X, AT_Y, ALONG_X, ALONG_Y, BACK, FORTH, EDGE_PARTS };

typedef struct {
  const Region *region;
  const Scalar *x, *y;
  Scalar *values;
  size_t sample_count;
  Vec origin;
  Interval bounds;
  double slack;                     // The error allowed at each halving.
  Box boxes[SAMPLES_MAX / RUN + 1]; // Round each run of samples.
  // The lists of the parts under way, one after another, with a column for each part of an edge.
  size_t count, capacity;
  Scalar *parts[EDGE_PARTS];
  uint32_t *indices; // Among the region's edges.
} Search;

static void make_room(Search *search, size_t more) {
  if (search->count + more + WIDTH <= search->capacity) return;
  size_t capacity = 2 * (search->count + more) + 16 * WIDTH;
  Scalar *all = NEW(Scalar, EDGE_PARTS * capacity), *old = search->parts[0];
  for (size_t k = 0; k < EDGE_PARTS; k++) {
    if (old) memcpy(all + k * capacity, search->parts[k], search->count * sizeof *all);
    search->parts[k] = all + k * capacity;
  }
  memory_free(old);
  search->indices = memory_resize(search->indices, capacity, sizeof(uint32_t));
  search->capacity = capacity;
}

static void add_edge(Search *search, uint32_t index, Vec near) {
  const Edge *edge = &search->region->edges.at[index];
  Vec along = vec_sub(edge->to, edge->from);
  double length = vec_length(along);
  along = length > 0 ? vec_scale(along, 1 / length) : (Vec){1, 0};
  double share = clamp(vec_dot(vec_sub(near, edge->from), along), 0, length);
  Vec at = vec_step(vec_sub(edge->from, search->origin), along, share);
  const double parts[] = {at.x, at.y, along.x, along.y, -share, length - share};
  make_room(search, 1);
  for (size_t k = 0; k < EDGE_PARTS; k++) search->parts[k][search->count] = K(parts[k]);
  search->indices[search->count++] = index;
}

// From the edges from `first` on, to a point.
static inline void offsets_from(const Search *search, size_t first, Vec point, Vector away[2]) {
  Vector x = K(point.x) - vector_load(search->parts[AT_X] + first),
         y = K(point.y) - vector_load(search->parts[AT_Y] + first);
  Vector along_x = vector_load(search->parts[ALONG_X] + first),
         along_y = vector_load(search->parts[ALONG_Y] + first);
  Vector share = vector_lesser(
      vector_greater(x * along_x + y * along_y, vector_load(search->parts[BACK] + first)),
      vector_load(search->parts[FORTH] + first));
  away[0] = x - share * along_x;
  away[1] = y - share * along_y;
}

// A box, and how far its corners lie from the edge that is nearest to its centre.
typedef struct {
  Vec center, half;
  double radius, limits[4];
} Culler;

static inline Vec corner_of(const Culler *culler, int corner) {
  return (Vec){corner & 1 ? culler->half.x : -culler->half.x,
               corner & 2 ? culler->half.y : -culler->half.y};
}

static Culler culler_new(const Search *search, Box box, uint32_t nearest) {
  Culler culler = {box_center(box), {box_width(box) / 2, box_height(box) / 2}, 0, {0}};
  const Edge *edge = &search->region->edges.at[nearest];
  Vec center = vec_add(culler.center, search->origin);
  culler.radius = vec_length(culler.half) * 1.0001;
  for (int i = 0; i < 4; i++)
    culler.limits[i] =
        segment_distance(edge->from, edge->to, vec_add(center, corner_of(&culler, i))) -
        search->slack;
  return culler;
}

// For a convex thing that lies `away` from the centre. Its distance is convex, so never below its
// tangent plane. If that plane is above the limits at all corners, it is so everywhere. Whatever
// may touch the box is kept, since the sign depends on it.
#define MAY_BE_NEAREST(culler, across, down, squared, distance)                                    \
  ((distance <= K(culler->radius)) |                                                               \
   (squared - across * K(culler->half.x) - down * K(culler->half.y) <=                             \
    K(culler->limits[0]) * distance) |                                                             \
   (squared + across * K(culler->half.x) - down * K(culler->half.y) <=                             \
    K(culler->limits[1]) * distance) |                                                             \
   (squared - across * K(culler->half.x) + down * K(culler->half.y) <=                             \
    K(culler->limits[2]) * distance) |                                                             \
   (squared + across * K(culler->half.x) + down * K(culler->half.y) <=                             \
    K(culler->limits[3]) * distance))

static void gather_edges(Search *search, const Culler *culler, uint32_t nearest, size_t node) {
  const BoxTree *tree = search->region->tree;
  Box box = tree->nodes[node];
  Vec center = vec_add(culler->center, search->origin);
  double x = center.x - clamp(center.x, box.left, box.right),
         y = center.y - clamp(center.y, box.top, box.bottom), squared = x * x + y * y,
         distance = sqrt(squared);
  if (box_is_empty(box) || !MAY_BE_NEAREST(culler, x, y, squared, distance)) return;
  if (node < tree->first_leaf) {
    gather_edges(search, culler, nearest, 2 * node);
    gather_edges(search, culler, nearest, 2 * node + 1);
  } else if (tree->entries[node - tree->first_leaf] != nearest) {
    add_edge(search, tree->entries[node - tree->first_leaf], center);
  }
}

static inline unsigned lanes_before(size_t at, size_t end) {
  return end - at < WIDTH ? (1U << (end - at)) - 1 : (1U << WIDTH) - 1;
}

// Appends those of the edges from `first` on that matter within the box.
static void cull_edges(Search *search, size_t first, Box box) {
  size_t end = search->count, nearest = first;
  make_room(search, end - first);
  Scalar least = INFINITY;
  Vector away[2];
  for (size_t at = first; at < end; at += WIDTH) {
    offsets_from(search, at, box_center(box), away);
    Vector squared = away[0] * away[0] + away[1] * away[1];
    for (unsigned bits = vector_bits(squared < least) & lanes_before(at, end); bits;
         bits &= bits - 1) {
      int lane = __builtin_ctz(bits);
      if (squared[lane] < least) nearest = at + (size_t)lane;
      if (squared[lane] < least) least = squared[lane];
    }
  }
  const Culler made = culler_new(search, box, search->indices[nearest]), *culler = &made;
  for (size_t at = first; at < end; at += WIDTH) {
    offsets_from(search, at, culler->center, away);
    Vector squared = away[0] * away[0] + away[1] * away[1], distance = vector_sqrt(squared);
    unsigned bits = vector_bits(MAY_BE_NEAREST(culler, away[0], away[1], squared, distance));
    if (nearest - at < WIDTH) bits |= 1U << (nearest - at);
    for (bits &= lanes_before(at, end); bits; bits &= bits - 1) {
      size_t kept = at + (size_t)__builtin_ctz(bits);
      for (size_t k = 0; k < EDGE_PARTS; k++)
        search->parts[k][search->count] = search->parts[k][kept];
      search->indices[search->count++] = search->indices[kept];
    }
  }
}

static Box box_of_runs(const Search *search, size_t first, size_t end) {
  Box box = BOX_EMPTY;
  for (size_t run = first; run < end; run++) box = box_union(box, search->boxes[run]);
  return box;
}

// The winding number at a point of a box. It is off the centre, where no edge of a regular drawing
// will pass exactly.
typedef struct {
  Vec at; // On the page.
  int winding;
} Anchor;

static Vec anchor_in(const Search *search, Box box) {
  return vec_add(search->origin,
                 (Vec){lerp(box.left, box.right, 0.487113), lerp(box.top, box.bottom, 0.517379)});
}

static Anchor anchor_moved(const Search *search, size_t listed, Anchor anchor, Vec to) {
  Vec from = anchor.at, way = vec_sub(to, from);
  for (size_t i = listed; i < search->count && search->region->has_area; i++) {
    const Edge *edge = &search->region->edges.at[search->indices[i]];
    Vec along = vec_sub(edge->to, edge->from);
    if (edge->bounds_area && (vec_cross(way, vec_sub(edge->from, from)) > 0) !=
                                 (vec_cross(way, vec_sub(edge->to, from)) > 0))
      anchor.winding += (vec_cross(along, vec_sub(to, edge->from)) > 0) -
                        (vec_cross(along, vec_sub(from, edge->from)) > 0);
  }
  return (Anchor){to, anchor.winding};
}

// Adds to each sample's winding number what the edge does on the way from the anchor.
static void add_crossings(const Search *search, size_t listed, Vec anchor, size_t first, size_t end,
                          VectorMask *windings) {
  const Edge *edge = &search->region->edges.at[search->indices[listed]];
  Vec from = vec_sub(edge->from, anchor), to = vec_sub(edge->to, anchor),
      start = vec_sub(anchor, search->origin);
  Scalar at_x = search->parts[AT_X][listed], at_y = search->parts[AT_Y][listed],
         along_x = search->parts[ALONG_X][listed], along_y = search->parts[ALONG_Y][listed];
  int was_right = vec_cross(vec_sub(edge->to, edge->from), vec_sub(anchor, edge->from)) > 0;
  for (size_t i = first; i < end; i += WIDTH) {
    Vector x = vector_load(search->x + i), y = vector_load(search->y + i), dx = x - K(start.x),
           dy = y - K(start.y);
    VectorMask between = (dx * K(from.y) - dy * K(from.x) > 0) ^ (dx * K(to.y) - dy * K(to.x) > 0);
    *windings++ += between & (-(along_x * (y - at_y) - along_y * (x - at_x) > 0) - was_right);
  }
}

// For one run, with the edges from `listed` on.
static void measure(const Search *search, size_t run, size_t listed, Anchor anchor) {
  size_t first = run * RUN,
         end = first + RUN < search->sample_count ? first + RUN : search->sample_count;
  Vector squares[RUN / WIDTH];
  VectorMask windings[RUN / WIDTH];
  for (size_t i = 0; i < RUN / WIDTH; i++) {
    squares[i] = vector_of(INFINITY);
    windings[i] = (VectorMask){0} + anchor.winding;
  }
  for (size_t k = listed; k < search->count; k++) {
    Scalar at_x = search->parts[AT_X][k], at_y = search->parts[AT_Y][k],
           along_x = search->parts[ALONG_X][k], along_y = search->parts[ALONG_Y][k];
    Vector back = vector_of(search->parts[BACK][k]), forth = vector_of(search->parts[FORTH][k]);
    for (size_t i = first, n = 0; i < end; i += WIDTH, n++) {
      Vector x = vector_load(search->x + i) - at_x, y = vector_load(search->y + i) - at_y;
      Vector share = vector_lesser(vector_greater(x * along_x + y * along_y, back), forth);
      x -= share * along_x;
      y -= share * along_y;
      squares[n] = vector_lesser(x * x + y * y, squares[n]);
    }
  }
  Box box = matrix_apply_box(&(Matrix){1, 0, 0, 1, search->origin.x, search->origin.y},
                             search->boxes[run]);
  box = box_with(box, anchor.at);
  for (size_t k = listed; k < search->count && search->region->has_area; k++) {
    const Edge *edge = &search->region->edges.at[search->indices[k]];
    if (edge->bounds_area && box_touches(box, box_between(edge->from, edge->to)))
      add_crossings(search, k, anchor.at, first, end, windings);
  }
  for (size_t i = first, n = 0; i < end; i += WIDTH, n++) {
    Vector distance = vector_sqrt(squares[n]);
    vector_store(search->values + i,
                 vector_clamp(vector_pick(windings[n] != 0, -distance, distance),
                              search->bounds.low, search->bounds.high));
  }
}

// The edges from `listed` on, and the anchor, are those of a box round these runs.
static void solve(Search *search, size_t first, size_t end, size_t listed, Anchor anchor) {
  enum { FEW = 3 };
  Box box = box_of_runs(search, first, end);
  size_t own = search->count;
  anchor = anchor_moved(search, listed, anchor, anchor_in(search, box));
  cull_edges(search, listed, box);
  if (search->count - own > FEW && end - first > 1) {
    solve(search, first, (first + end) / 2, own, anchor);
    solve(search, (first + end) / 2, end, own, anchor);
  } else {
    for (size_t run = first; run < end; run++) measure(search, run, own, anchor);
  }
  search->count = own;
}

static Box box_of_samples(const Search *search, size_t first) {
  Vector left = vector_of(INFINITY), top = left, right = -left, bottom = right;
  for (size_t i = first; i < first + RUN && i < search->sample_count; i += WIDTH) {
    Vector x = vector_load(search->x + i), y = vector_load(search->y + i);
    left = vector_lesser(x, left);
    top = vector_lesser(y, top);
    right = vector_greater(x, right);
    bottom = vector_greater(y, bottom);
  }
  Box box = BOX_EMPTY;
  for (int i = 0; i < WIDTH; i++) box = box_union(box, (Box){left[i], top[i], right[i], bottom[i]});
  return box;
}

void VECTOR_NAME(distances)(const Region *region, const FieldQuery *query, void *values) {
  const Samples *samples = query->samples;
  Search search = {.region = region,
                   .values = values,
                   .sample_count = samples->count,
                   .bounds = query->bounds,
                   .slack = query->tolerance / HALVINGS};
#ifdef SINGLES
  search.x = samples->near_x;
  search.y = samples->near_y;
  search.origin = samples->origin;
#else
  search.x = samples->x;
  search.y = samples->y;
#endif
  size_t runs = 0;
  for (size_t at = 0; at < samples->count; at += RUN)
    search.boxes[runs++] = box_grown(box_of_samples(&search, at), samples->pixel / 100);
  Box box = box_of_runs(&search, 0, runs);
  Vec center = vec_add(box_center(box), search.origin), anchor = anchor_in(&search, box);
  uint32_t nearest = (uint32_t)(region_nearest_edge(region, center) - region->edges.at);
  Culler culler = culler_new(&search, box, nearest);
  add_edge(&search, nearest, center);
  gather_edges(&search, &culler, nearest, 1);
  solve(&search, 0, runs, 0,
        (Anchor){anchor, region->has_area ? region_winding(region, anchor) : 0});
  memory_free(search.parts[0]);
  memory_free(search.indices);
}
