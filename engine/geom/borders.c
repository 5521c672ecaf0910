// Corners are welded, and edges between the same two corners paired. Each edge left over is then
// cut at the left-over corners that lie on it, and the pairing is done again.
#include "geom/borders.h"

#include "base/sort.h"
#include "geom/box_tree.h"
#include "geom/curve.h"
#include "geom/join.h"
#include "geom/weld.h"

static void list_edges(const Shapes *shapes, Borders *borders) {
  Shapes *upright = shapes_upright(shapes);
  Welder welder = {.reach = weld_reach(box_around(shapes->points.at, shapes->points.count))};
  Points ring = {0};
  for (uint32_t item = 0; item < shapes_count(upright); item++) {
    FOR_CONTOURS (contour, upright, item) {
      if (!contour->closed) continue;
      contour_flatten(upright, contour, &ring);
      uint32_t first = welder_add(&welder, ring.at[0]);
      for (uint32_t i = 1, from = first; i <= ring.count; i++) {
        uint32_t to = i < ring.count ? welder_add(&welder, ring.at[i]) : first;
        if (to != from) array_push(&borders->all, (Border){from, to, item, NONE});
        from = to;
      }
    }
  }
  SWAP(borders->corners, welder.points);
  welder_free(&welder);
  array_free(&ring);
  object_drop(upright);
}

static void pair_edges(Borders *borders) {
  uint32_t *leaving = NEW(uint32_t, borders->corners.count); // Lists of edges, by first corner.
  uint32_t *next = NEW(uint32_t, borders->all.count);
  memset(leaving, 0xff, borders->corners.count * sizeof *leaving);
  for (uint32_t i = 0; i < borders->all.count; i++) {
    Border *border = &borders->all.at[i];
    border->twin = NONE;
    int tries = 256; // A heap of copies of one shape must not take quadratic time.
    for (uint32_t *link = &leaving[border->to]; *link != NONE && tries--; link = &next[*link]) {
      Border *other = &borders->all.at[*link];
      if (other->to != border->from || other->item == border->item) continue;
      border->twin = *link;
      other->twin = i;
      *link = next[*link];
      break;
    }
    if (border->twin != NONE) continue;
    next[i] = leaving[border->from];
    leaving[border->from] = i;
  }
  memory_free(next);
  memory_free(leaving);
}

typedef struct {
  double along;
  uint32_t corner;
} Cut;

typedef ARRAY(Cut) Cuts;

static int compare_cuts(const void *a, const void *b) {
  const Cut *left = a, *right = b;
  return left->along != right->along ? ORDER(left->along, right->along)
                                     : ORDER(left->corner, right->corner);
}

// A long slanted edge is searched in stretches, whose boxes hold far fewer corners than its own.
static void find_cuts(const Borders *borders, const BoxTree *loose, Border border, double pitch,
                      Cuts *cuts) {
  Vec a = borders->corners.at[border.from];
  Vec b = borders->corners.at[border.to];
  int stretches = (int)clamp(lesser(fabs(b.x - a.x), fabs(b.y - a.y)) / pitch, 1, 256);
  for (int i = 0; i < stretches; i++) {
    double from = (double)i / stretches, to = (i + 1.0) / stretches;
    BoxSearch search = box_search(
        loose, box_grown(box_between(vec_lerp(a, b, from), vec_lerp(a, b, to)), WELD_DISTANCE));
    for (uint32_t corner; (corner = box_search_next(&search)) != NONE;) {
      double along = segment_project(a, b, borders->corners.at[corner]);
      if (along > from && along <= to && along < 1 && corner != border.to &&
          segment_distance(a, b, borders->corners.at[corner]) <= WELD_DISTANCE)
        array_push(cuts, (Cut){along, corner});
    }
  }
  array_sort(cuts, compare_cuts);
}

static void cut_at_loose_corners(Borders *borders) {
  Box *boxes = NEW(Box, borders->corners.count);
  for (size_t i = 0; i < borders->corners.count; i++) boxes[i] = BOX_EMPTY;
  for (size_t i = 0; i < borders->all.count; i++) {
    Border border = borders->all.at[i];
    if (border.twin == NONE) boxes[border.from] = box_at(borders->corners.at[border.from]);
  }
  BoxTree *loose = box_tree_new(boxes, borders->corners.count);
  double pitch = 4 * box_size(loose->nodes[1]) / sqrt((double)borders->corners.count);
  memory_free(boxes);
  __typeof__(borders->all) pieces = {0};
  Cuts cuts = {0};
  for (size_t i = 0; i < borders->all.count; i++) {
    Border rest = borders->all.at[i];
    cuts.count = 0;
    if (rest.twin == NONE) find_cuts(borders, loose, rest, pitch, &cuts);
    for (size_t k = 0; k < cuts.count; k++) {
      array_push(&pieces, (Border){rest.from, cuts.at[k].corner, rest.item, NONE});
      rest.from = cuts.at[k].corner;
    }
    array_push(&pieces, rest);
  }
  SWAP(borders->all, pieces);
  array_free(&pieces);
  array_free(&cuts);
  object_drop(loose);
}

Borders borders_find(const Shapes *shapes) {
  Borders borders = {0};
  list_edges(shapes, &borders);
  pair_edges(&borders);
  cut_at_loose_corners(&borders);
  pair_edges(&borders);
  return borders;
}

void borders_free(Borders *borders) {
  array_free(&borders->corners);
  array_free(&borders->all);
}

Shapes *borders_shared(const Borders *borders, Indices *firsts, Indices *seconds) {
  Shapes *edges = shapes_new();
  Indices sources = {0}, groups = {0}, starts = {0};
  Map pairs = {0};
  for (uint32_t i = 0; i < borders->all.count; i++) {
    const Border *border = &borders->all.at[i];
    if (border->twin == NONE || borders->all.at[border->twin].item < border->item) continue;
    uint64_t pair = map_pair(border->item, borders->all.at[border->twin].item);
    if (map_get(&pairs, pair) == NONE) map_put(&pairs, pair, i);
    array_push(&groups, map_get(&pairs, pair));
    array_push(&sources, i);
    shapes_add_points(edges,
                      (Vec[]){borders->corners.at[border->from], borders->corners.at[border->to]},
                      2, false);
  }
  Shapes *lines = lines_join(edges, JOIN_ANY, groups.at, &starts);
  for (size_t i = 0; sources.count && i < starts.count; i++) {
    const Border *border = &borders->all.at[sources.at[starts.at[i]]];
    array_push(firsts, border->item);
    array_push(seconds, borders->all.at[border->twin].item);
  }
  map_free(&pairs);
  array_free(&sources);
  array_free(&groups);
  array_free(&starts);
  object_drop(edges);
  return lines;
}

// Follows one item's borders from the first until they close, and moves those to the front. Returns
// how many there were.
static size_t add_ring(const Borders *borders, uint32_t *list, size_t count, Shapes *out) {
  const Border *all = borders->all.at;
  size_t length = 1;
  for (size_t i = 1; i < count && all[list[length - 1]].to != all[list[0]].from; i++) {
    if (all[list[i]].from != all[list[length - 1]].to) continue;
    SWAP(list[i], list[length]);
    i = length++;
  }
  if (length < 3) return length;
  shapes_move_to(out, borders->corners.at[all[list[0]].from]);
  for (size_t i = 1; i < length; i++) shapes_line_to(out, borders->corners.at[all[list[i]].from]);
  shapes_close(out);
  return length;
}

Shapes *borders_enclose(const Borders *borders, size_t count) {
  size_t total = borders->all.count;
  uint64_t *keys = NEW(uint64_t, total);
  for (size_t i = 0; i < total; i++) keys[i] = borders->all.at[i].item;
  uint32_t *order = sort_order(keys, total);
  Shapes *shapes = shapes_new();
  for (size_t item = 0, at = 0, end = 0; item < count; item++) {
    while (end < total && borders->all.at[order[end]].item == item) end++;
    while (at < end) at += add_ring(borders, order + at, end - at, shapes);
    shapes_end_item(shapes);
  }
  memory_free(order);
  memory_free(keys);
  return shapes;
}
