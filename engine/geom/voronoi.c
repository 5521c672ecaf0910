// Each cell starts as the whole box and is cut by the bisector toward each site that could still
// claim one of its corners. Cells are made one by one, so their order is that of the sites, and
// points in a row or on a circle need no special case.
#include "geom/voronoi.h"

#include "base/threads.h"
#include "geom/box_tree.h"

typedef struct {
  const Vec *sites;
  const BoxTree *tree;
  uint32_t site;
  Points cell, spare; // Measured from the site.
} Cutting;

static void cut_toward(Cutting *cutting, uint32_t other) {
  Vec toward = vec_sub(cutting->sites[other], cutting->sites[cutting->site]);
  double limit = vec_dot(toward, toward) / 2, slack = limit * 1e-10;
  if (limit == 0 && other < cutting->site) cutting->cell.count = 0;
  cutting->spare.count = 0;
  for (size_t i = 0, count = cutting->cell.count; i < count; i++) {
    Vec a = cutting->cell.at[i], b = cutting->cell.at[i + 1 < count ? i + 1 : 0];
    double past_a = vec_dot(a, toward) - limit, past_b = vec_dot(b, toward) - limit;
    if (past_a <= slack) array_push(&cutting->spare, a);
    if (lesser(past_a, past_b) < -slack && greater(past_a, past_b) > slack)
      array_push(&cutting->spare, vec_lerp(a, b, past_a / (past_a - past_b)));
  }
  SWAP(cutting->cell, cutting->spare);
}

static void visit(Cutting *cutting, size_t node) {
  const BoxTree *tree = cutting->tree;
  Vec site = cutting->sites[cutting->site];
  bool claims = false;
  for (size_t i = 0; i < cutting->cell.count && !claims; i++) {
    Vec corner = cutting->cell.at[i];
    claims = box_squared_gap(tree->nodes[node], vec_add(site, corner)) <=
             vec_dot(corner, corner) * (1 + 1e-9);
  }
  if (!claims) return;
  if (node >= tree->first_leaf) {
    cut_toward(cutting, tree->entries[node - tree->first_leaf]);
    return;
  }
  size_t nearer = 2 * node + (box_squared_gap(tree->nodes[2 * node + 1], site) <
                              box_squared_gap(tree->nodes[2 * node], site));
  visit(cutting, nearer);
  visit(cutting, nearer ^ 1);
}

enum { TASK_SIZE = 1024 };

// Tasks take the sites in the tree's order, which keeps their searches in the cache.
typedef struct {
  const Vec *sites;
  size_t count;
  const BoxTree *tree;
  Box box;
  Points *corners; // For each task.
  struct Found {
    uint32_t task, first, count;
  } * found; // For each site.
} Diagram;

static void cut_cells(void *context, size_t task, int thread) {
  (void)thread;
  const Diagram *all = context;
  Box box = all->box;
  const Vec whole[] = {
      {box.left, box.top}, {box.right, box.top}, {box.right, box.bottom}, {box.left, box.bottom}};
  Cutting cutting = {.sites = all->sites, .tree = all->tree};
  Points *corners = &all->corners[task];
  for (size_t leaf = task * TASK_SIZE; leaf < all->count && leaf < (task + 1) * TASK_SIZE; leaf++) {
    Vec site = all->sites[cutting.site = all->tree->entries[leaf]];
    cutting.cell.count = 0;
    for (int i = 0; i < 4; i++) array_push(&cutting.cell, vec_sub(whole[i], site));
    cut_toward(&cutting, cutting.site);
    for (size_t node = all->tree->first_leaf + leaf; node > 1; node /= 2) visit(&cutting, node ^ 1);
    if (cutting.cell.count < 3) continue;
    all->found[cutting.site] =
        (struct Found){(uint32_t)task, (uint32_t)corners->count, (uint32_t)cutting.cell.count};
    for (size_t i = 0; i < cutting.cell.count; i++) {
      Vec corner = vec_add(site, cutting.cell.at[i]);
      array_push(corners,
                 (Vec){clamp(corner.x, box.left, box.right), clamp(corner.y, box.top, box.bottom)});
    }
  }
  array_free(&cutting.cell);
  array_free(&cutting.spare);
}

Shapes *voronoi_cells(const Vec *sites, size_t count, Box box) {
  Box *boxes = NEW(Box, count);
  for (size_t i = 0; i < count; i++) boxes[i] = box_at(sites[i]);
  size_t tasks =
      box_width(box) > 0 && box_height(box) > 0 ? (count + TASK_SIZE - 1) / TASK_SIZE : 0;
  Diagram all = {
      sites, count, box_tree_new(boxes, count), box, NEW(Points, tasks), NEW(struct Found, count)};
  memory_free(boxes);
  threads_for(tasks, cut_cells, &all);

  Shapes *cells = shapes_new();
  cells->tidy = cells->disjoint = true;
  for (size_t i = 0; i < count; i++) {
    struct Found found = all.found[i];
    if (found.count)
      shapes_add_points(cells, all.corners[found.task].at + found.first, found.count, true);
    shapes_end_item(cells);
  }
  for (size_t task = 0; task < tasks; task++) array_free(&all.corners[task]);
  memory_free(all.corners);
  memory_free(all.found);
  object_drop(all.tree);
  return cells;
}
