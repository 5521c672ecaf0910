// The pen goes to the nearest free end each time. Then stretches of that tour are reversed wherever
// that shortens it, which is 2-opt, and each loop starts where it suits its neighbours best.
#include "plot/plot.h"

enum { LONGEST_REVERSAL = 48, PASSES = 3 };

// Line i has the ends 2i and 2i + 1.
typedef struct {
  Vec from, to;
  uint32_t end; // Where it starts.
} Leg;

static Vec end_point(const Shapes *lines, uint32_t end) {
  const Contour *line = &lines->contours.at[end / 2];
  return contour_points(lines, line)[end % 2 ? line->count - 1 : 0];
}

static void find_nearest(const BoxTree *tree, size_t node, Vec point, double *least, size_t *leaf) {
  double gap = box_squared_gap(tree->nodes[node], point);
  if (!(gap < *least)) return;
  if (node >= tree->first_leaf) {
    *least = gap;
    *leaf = node;
    return;
  }
  size_t nearer = 2 * node + (box_squared_gap(tree->nodes[2 * node + 1], point) <
                              box_squared_gap(tree->nodes[2 * node], point));
  find_nearest(tree, nearer, point, least, leaf);
  find_nearest(tree, nearer ^ 1, point, least, leaf);
}

// Searches outward from a leaf at or near the point, so that most of the tree is ruled out early.
static size_t nearest_leaf(const BoxTree *tree, size_t beside, Vec point) {
  size_t leaf = beside;
  double least = INFINITY;
  find_nearest(tree, beside, point, &least, &leaf);
  for (size_t node = beside; node > 1; node /= 2)
    if (box_squared_gap(tree->nodes[node ^ 1], point) < least)
      find_nearest(tree, node ^ 1, point, &least, &leaf);
  return leaf;
}

static void remove_leaf(BoxTree *tree, size_t node) {
  tree->nodes[node] = BOX_EMPTY;
  while (node /= 2) {
    Box before = tree->nodes[node];
    tree->nodes[node] = box_union(tree->nodes[2 * node], tree->nodes[2 * node + 1]);
    if (box_holds(tree->nodes[node], before)) return;
  }
}

// Leg 0 stays at the origin, and the lines follow it.
static Leg *tour_by_nearest(const Shapes *lines) {
  size_t count = lines->contours.count;
  Box *ends = NEW(Box, 2 * count);
  for (uint32_t end = 0; end < 2 * count; end++) ends[end] = box_at(end_point(lines, end));
  BoxTree *tree = box_tree_new(ends, 2 * count);
  memory_free(ends);
  size_t *leaves = NEW(size_t, 2 * count);
  for (size_t i = 0; i < 2 * count; i++) leaves[tree->entries[i]] = tree->first_leaf + i;
  Leg *tour = NEW(Leg, count + 1);
  for (size_t i = 1; i <= count; i++) {
    size_t leaf = nearest_leaf(tree, leaves[tour[i - 1].end ^ 1], tour[i - 1].to);
    uint32_t end = tree->entries[leaf - tree->first_leaf];
    tour[i] = (Leg){end_point(lines, end), end_point(lines, end ^ 1), end};
    remove_leaf(tree, leaves[end]);
    remove_leaf(tree, leaves[end ^ 1]);
  }
  memory_free(leaves);
  object_drop(tree);
  return tour;
}

static void reverse(Leg *first, Leg *last) {
  for (; first <= last; first++, last--) {
    Leg one = *first, other = *last;
    *first = (Leg){other.to, other.from, other.end ^ 1};
    *last = (Leg){one.to, one.from, one.end ^ 1};
  }
}

static void untangle(Leg *tour, size_t count) {
  for (size_t i = 1; i <= count; i++) {
    for (size_t k = i; k <= count && k < i + LONGEST_REVERSAL; k++) {
      double gain =
          vec_distance(tour[i - 1].to, tour[i].from) - vec_distance(tour[i - 1].to, tour[k].to);
      if (k < count)
        gain += vec_distance(tour[k].to, tour[k + 1].from) -
                vec_distance(tour[i].from, tour[k + 1].from);
      if (gain > 1e-9) reverse(tour + i, tour + k);
    }
  }
}

// `after` is NULL for the last line.
static void add_loop(Shapes *out, const Vec *points, size_t corners, Vec before, const Leg *after) {
  size_t start = 0;
  double least = INFINITY;
  for (size_t i = 0; i < corners; i++) {
    double travel =
        vec_distance(before, points[i]) + (after ? vec_distance(points[i], after->from) : 0);
    if (travel < least) start = i;
    least = lesser(least, travel);
  }
  shapes_move_to(out, points[start]);
  for (size_t i = 1; i <= corners; i++) shapes_line_to(out, points[(start + i) % corners]);
}

static Leg *short_tour(const Shapes *lines) {
  Leg *tour = tour_by_nearest(lines);
  for (int pass = 0; pass < PASSES; pass++) untangle(tour, lines->contours.count);
  return tour;
}

static double travel_of(const Leg *tour, size_t count) {
  double travel = 0;
  for (size_t i = 1; i <= count; i++) travel += vec_distance(tour[i - 1].to, tour[i].from);
  return travel;
}

// Where a loop is restarted, its leg moves with it.
static Shapes *follow(const Shapes *lines, Leg *tour, bool restarts_loops) {
  size_t count = lines->contours.count;
  Shapes *ordered = shapes_new();
  for (size_t i = 1; i <= count; i++) {
    const Contour *line = &lines->contours.at[tour[i].end / 2];
    if (restarts_loops && line->count > 2 && vec_equal(tour[i].from, tour[i].to)) {
      add_loop(ordered, contour_points(lines, line), line->count - 1, tour[i - 1].to,
               i < count ? &tour[i + 1] : NULL);
      tour[i].from = tour[i].to = array_last(&ordered->points);
    } else {
      (tour[i].end % 2 ? shapes_add_reversed : shapes_add_contour)(ordered, lines, line);
    }
    shapes_end_item(ordered);
  }
  return ordered;
}

Shapes *lines_order(const Shapes *lines) {
  size_t count = lines->contours.count;
  Leg *tour = short_tour(lines);
  double planned = travel_of(tour, count);
  Shapes *ordered = follow(lines, tour, true);
  double travel = travel_of(tour, count);
  memory_free(tour);
  if (travel == planned) return ordered;
  // Loops have new starts, for which another tour may be shorter.
  tour = short_tour(ordered);
  if (travel_of(tour, count) < travel) {
    Shapes *shorter = follow(ordered, tour, false);
    object_drop(ordered);
    ordered = shorter;
  }
  memory_free(tour);
  return ordered;
}
