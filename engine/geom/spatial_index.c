// Bentley and Saxe's logarithmic method: runs of entries lie in fixed trees, each over twice as
// large as the next, and the newest few in none. So it needs no cell size, and suits any scale.
#include "geom/spatial_index.h"

#include "geom/measure.h"
#include "geom/region.h"

// The lowest levels of a tree are skipped, since leaves that lie in a row are quicker to read.
enum { MOST_LOOSE = 32, LEAVES_SCANNED = 8 };

typedef struct {
  BoxTree *tree;
  size_t first, count;
} Run;

struct SpatialIndex {
  Object object;
  ARRAY(Box) boxes;
  ARRAY(Shapes *) shapes; // NULL for a point. It ends at the last shape.
  ARRAY(Run) runs;
  size_t indexed;
  Indices found;
};

static void destroy(void *object) {
  SpatialIndex *index = object;
  for (size_t i = 0; i < index->shapes.count; i++) object_drop(index->shapes.at[i]);
  for (size_t i = 0; i < index->runs.count; i++) object_drop(index->runs.at[i].tree);
  array_free(&index->boxes);
  array_free(&index->shapes);
  array_free(&index->runs);
  array_free(&index->found);
}

const ObjectType SPATIAL_INDEX_TYPE = {"index", destroy};

SpatialIndex *spatial_index_new(void) {
  return object_new(&SPATIAL_INDEX_TYPE, sizeof(SpatialIndex));
}

size_t spatial_index_add(SpatialIndex *index, Vec point, const Shapes *shape) {
  while (shape && index->shapes.count < index->boxes.count) array_push(&index->shapes, NULL);
  if (shape) array_push(&index->shapes, object_keep(shape));
  array_push(&index->boxes, shape ? shapes_bounds(shape) : box_at(point));
  return index->boxes.count - 1;
}

static void catch_up(SpatialIndex *index) {
  Run run = {NULL, index->indexed, index->boxes.count - index->indexed};
  if (run.count <= MOST_LOOSE) return;
  for (; index->runs.count && array_last(&index->runs).count <= 2 * run.count;
       index->runs.count--) {
    run.first = array_last(&index->runs).first;
    run.count += array_last(&index->runs).count;
    object_drop(array_last(&index->runs).tree);
  }
  run.tree = box_tree_new(index->boxes.at + run.first, run.count);
  array_push(&index->runs, run);
  index->indexed = index->boxes.count;
}

typedef struct {
  SpatialIndex *index;
  Vec point;
  double reach;
  bool shrinks; // Each entry that is found becomes the reach.
} Query;

static void try_entry(Query *query, size_t id, Box box) {
  SpatialIndex *index = query->index;
  double distance = box_is_empty(box) ? NAN : sqrt(box_squared_gap(box, query->point));
  if (distance <= query->reach && id < index->shapes.count && index->shapes.at[id]) {
    const Region *region = shapes_region(index->shapes.at[id]);
    if (region->edges.count)
      distance = region->has_area && region_contains(region, query->point)
                     ? 0
                     : region_nearest(region, query->point, &(Vec){0, 0});
  }
  if (!(distance <= query->reach)) return;
  if (query->shrinks && index->found.count && distance == query->reach && index->found.at[0] < id)
    return;
  if (query->shrinks) {
    query->reach = distance;
    index->found.count = 0;
  }
  array_push(&index->found, (uint32_t)id);
}

static bool may_reach(const Query *query, double squared_gap) {
  return squared_gap < INFINITY && squared_gap <= query->reach * query->reach * (1 + 1e-15);
}

// The nearer child goes first, so that the reach shrinks early.
static void descend(Query *query, const Run *run, size_t node) {
  const BoxTree *tree = run->tree;
  if (node * LEAVES_SCANNED >= tree->first_leaf) {
    for (size_t leaf = node * LEAVES_SCANNED; leaf < (node + 1) * LEAVES_SCANNED; leaf++)
      if (may_reach(query, box_squared_gap(tree->nodes[leaf], query->point)))
        try_entry(query, run->first + tree->entries[leaf - tree->first_leaf], tree->nodes[leaf]);
    return;
  }
  for (size_t i = 0; i < 4; i++) __builtin_prefetch(&tree->nodes[8 * node + 2 * i]);
  double gaps[] = {box_squared_gap(tree->nodes[2 * node], query->point),
                   box_squared_gap(tree->nodes[2 * node + 1], query->point)};
  for (size_t i = 0, side = gaps[1] < gaps[0]; i < 2; i++, side ^= 1)
    if (may_reach(query, gaps[side])) descend(query, run, 2 * node + side);
}

static void search(Query *query) {
  SpatialIndex *index = query->index;
  catch_up(index);
  index->found.count = 0;
  for (size_t i = 0; i < index->runs.count; i++) descend(query, &index->runs.at[i], 1);
  for (size_t id = index->indexed; id < index->boxes.count; id++)
    try_entry(query, id, index->boxes.at[id]);
}

static int compare_ids(const void *a, const void *b) {
  return ORDER(*(const uint32_t *)a, *(const uint32_t *)b);
}

const Indices *spatial_index_near(SpatialIndex *index, Vec point, double reach) {
  search(&(Query){index, point, reach, false});
  array_sort(&index->found, compare_ids);
  return &index->found;
}

uint32_t spatial_index_nearest(SpatialIndex *index, Vec point, double *distance) {
  Query query = {index, point, INFINITY, true};
  search(&query);
  *distance = query.reach;
  return index->found.count ? index->found.at[0] : NONE;
}
