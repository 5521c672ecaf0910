#include "geom/region.h"

#include "geom/curve.h"
#include "geom/measure.h"
#include "geom/overlay.h"

static void destroy(void *object) {
  Region *region = object;
  array_free(&region->edges);
  object_drop(region->tree);
}

static const ObjectType REGION_TYPE = {"region", destroy};

static bool is_box(const Region *region) {
  if (region->edges.count != 4) return false;
  for (size_t i = 0; i < 4; i++) {
    Edge edge = region->edges.at[i];
    if (!edge.bounds_area || (edge.from.x == edge.to.x) == (edge.from.y == edge.to.y)) return false;
  }
  return true;
}

Region *region_of_contours(const Shapes *flat, bool has_area) {
  Region *region = object_new(&REGION_TYPE, sizeof(Region));
  ARRAY(Box) boxes = {0};
  for (size_t k = 0; k < flat->contours.count; k++) {
    const Contour *contour = &flat->contours.at[k];
    const Vec *points = contour_points(flat, contour);
    for (uint32_t i = 0; i == 0 || i < contour_edges(contour); i++) {
      Edge edge = {points[i], points[(i + 1) % contour->count], contour->closed && has_area};
      array_push(&region->edges, edge);
      region->has_area |= edge.bounds_area;
      array_push(&boxes, box_between(edge.from, edge.to));
    }
  }
  region->tree = box_tree_new(boxes.at, boxes.count);
  region->bounds = region->tree->nodes[1];
  region->is_box = is_box(region);
  array_free(&boxes);
  return region;
}

const Region *shapes_region(const Shapes *shapes) {
  if (shapes->region) return shapes->region;
  const Shapes *merged = shapes_merged(shapes);
  bool is_bare = !merged->contours.count; // Its contours, if it has any, enclose nothing.
  Shapes *flat = shapes_flat(is_bare ? shapes : merged);
  ((Shapes *)shapes)->region = region_of_contours(flat, !is_bare);
  object_drop(flat);
  return shapes->region;
}

Region *region_of_rings(const Shapes *shapes, size_t item) {
  Shapes *rings = shapes_new();
  Points ring = {0};
  FOR_CONTOURS (contour, shapes, item) {
    if (!contour->closed) continue;
    contour_flatten(shapes, contour, &ring);
    shapes_add_points(rings, ring.at, ring.count, true);
  }
  Region *region = region_of_contours(rings, true);
  array_free(&ring);
  object_drop(rings);
  return region;
}

bool region_contains(const Region *region, Vec point) {
  if (!box_touches(region->bounds, box_at(point))) return false;
  return region->is_box || region_winding(region, point) != 0;
}

int region_winding(const Region *region, Vec point) {
  if (!region->has_area || point.x > region->bounds.right) return 0;
  int winding = 0;
  BoxSearch search =
      box_search(region->tree, (Box){point.x, point.y, region->bounds.right, point.y});
  for (uint32_t i; (i = box_search_next(&search)) != NONE;) {
    const Edge *edge = &region->edges.at[i];
    if (edge->bounds_area) winding += edge_winding(edge->from, edge->to, point);
  }
  return winding;
}

bool region_is_near(const Region *region, Vec point, double reach) {
  Box near = box_grown(box_at(point), reach), all = region->bounds;
  if (region->is_box && near.left > all.left && near.right < all.right && near.top > all.top &&
      near.bottom < all.bottom)
    return false;
  BoxSearch search = box_search(region->tree, near);
  for (uint32_t i; (i = box_search_next(&search)) != NONE;)
    if (segment_distance(region->edges.at[i].from, region->edges.at[i].to, point) <= reach)
      return true;
  return false;
}

// Branch and bound, the nearer child first.
static double find_nearest(const Region *region, Vec point, double limit, const Edge **nearest) {
  const BoxTree *tree = region->tree;
  struct {
    size_t node;
    double gap;
  } stack[72] = {{1, box_squared_gap(tree->nodes[1], point)}};
  double least = limit * limit;
  for (int depth = 1; depth > 0;) {
    size_t node = stack[--depth].node;
    if (!(stack[depth].gap < least)) continue;
    if (node >= tree->first_leaf) {
      const Edge *edge = &region->edges.at[tree->entries[node - tree->first_leaf]];
      Vec foot = vec_lerp(edge->from, edge->to, segment_project(edge->from, edge->to, point));
      double gap = box_squared_gap(box_at(foot), point);
      if (gap < least) *nearest = edge;
      least = lesser(least, gap);
      continue;
    }
    for (size_t child = 2 * node; child < 2 * node + 2; child++) {
      stack[depth].node = child;
      stack[depth++].gap = box_squared_gap(tree->nodes[child], point);
    }
    if (stack[depth - 2].gap < stack[depth - 1].gap) SWAP(stack[depth - 2], stack[depth - 1]);
  }
  return sqrt(least);
}

double region_nearest_within(const Region *region, Vec point, double limit, Vec *nearest) {
  const Edge *edge = NULL;
  double distance = find_nearest(region, point, limit, &edge);
  if (edge && nearest)
    *nearest = vec_lerp(edge->from, edge->to, segment_project(edge->from, edge->to, point));
  return distance;
}

const Edge *region_nearest_edge(const Region *region, Vec point) {
  const Edge *edge = region->edges.at;
  find_nearest(region, point, INFINITY, &edge);
  return edge;
}

Side region_side_of(const Region *region, Box box) {
  BoxSearch search = box_search(region->tree, box);
  if (box_search_next(&search) != NONE) return SIDE_UNSURE;
  return region_contains(region, box_center(box)) ? SIDE_INSIDE : SIDE_OUTSIDE;
}

// Cyrus and Beck's clipping, against the polygon shrunk by `slack`.
static bool edge_enters(const Edge *edge, const Vec *corners, size_t count, double slack) {
  double enters = 0;
  double leaves = 1;
  for (size_t i = 0; i < count && enters < leaves; i++) {
    Vec inward = vec_right(vec_unit(vec_sub(corners[(i + 1) % count], corners[i])));
    double from = vec_dot(vec_sub(edge->from, corners[i]), inward) - slack;
    double to = vec_dot(vec_sub(edge->to, corners[i]), inward) - slack;
    if (from <= 0 && to <= 0) return false;
    if (from < 0) enters = greater(enters, from / (from - to));
    if (to < 0) leaves = lesser(leaves, from / (from - to));
  }
  return enters < leaves;
}

bool region_holds(const Region *region, const Vec *corners, size_t count) {
  Box box = box_around(corners, count);
  double slack = lesser(1e-4, box_size(box) * 1e-3); // More than an overlay's rounding.
  if (region->is_box) return box_holds(box_grown(region->bounds, slack), box);
  BoxSearch search = box_search(region->tree, box);
  for (uint32_t i; (i = box_search_next(&search)) != NONE;)
    if (region->edges.at[i].bounds_area && edge_enters(&region->edges.at[i], corners, count, slack))
      return false;
  return region_contains(
      region, vec_lerp(corners[count / 2], vec_lerp(corners[0], corners[count - 1], 0.5), 0.5));
}
