// Finds which faces cover which, and leaves the order to face_order.c. The work is done in a plan
// that is turned so that up is -y. There, what lies behind has the lesser y.
#include "geom/extrude.h"

#include "geom/boolean.h"
#include "geom/curve.h"
#include "geom/face_order.h"
#include "geom/measure.h"
#include "geom/overlay.h"
#include "geom/region.h"

enum { MOST_EDGES = 2000000, MOST_PAIRS = 100000000 };

typedef struct {
  Vec from, to; // In the plan, from left to right.
  uint32_t item;
  bool is_front; // One that faces away is not drawn.
} Wall;

// Faces are numbered with a roof for each item first, and then the walls.
typedef struct {
  Shapes *ground, *plan;
  PerItem heights;
  Vec up;
  double slack; // What overlaps by less does not.
  ARRAY(Wall) walls;
  Covers covers;
  size_t pairs; // That have been looked at.
  Extrusion *made;
} Prisms;

static double height_of(const Prisms *all, uint32_t item) {
  return per_item(all->heights, item);
}

static BoxTree *tree_of_items(const Prisms *all, const Shapes *shapes, double lift) {
  Box *boxes = NEW(Box, shapes_count(shapes));
  for (uint32_t i = 0; i < shapes_count(shapes); i++) {
    double rise = lift * height_of(all, i);
    Box box = item_bounds(shapes, i);
    boxes[i] = isnan(rise) || !item_has_contour(shapes, i, true)
                   ? BOX_EMPTY
                   : (Box){box.left, box.top - rise, box.right, box.bottom - rise};
  }
  BoxTree *tree = box_tree_new(boxes, shapes_count(shapes));
  memory_free(boxes);
  return tree;
}

// Where footprints overlap, the taller or else the later one has the ground.
static Shapes *without_overlaps(Prisms *all, const Shapes *tidy) {
  BoxTree *tree = tree_of_items(all, tidy, 0);
  Shapes *parted = shapes_new_like(tidy);
  Indices rivals = {0};
  for (uint32_t i = 0; i < shapes_count(tidy); i++, rivals.count = 0) {
    double area = item_signed_area(tidy, i), height = height_of(all, i);
    BoxSearch search = box_search(tree, box_grown(item_bounds(tidy, i), -all->slack));
    for (uint32_t k; area != 0 && all->pairs < MOST_PAIRS && (k = box_search_next(&search)) != NONE;
         all->pairs += 100)
      if (height_of(all, k) > height || (height_of(all, k) == height && k > i))
        array_push(&rivals, k);
    Shapes *own = shapes_select(tidy, &i, 1),
           *others = shapes_select(tidy, rivals.at, rivals.count),
           *left = rivals.count ? shapes_combined(own, others, BOOLEAN_SUBTRACT) : NULL;
    shapes_add_items(
        parted, left && fabs(item_signed_area(left, 0)) < fabs(area) * (1 - 1e-6) ? left : own);
    object_drop(left);
    object_drop(others);
    object_drop(own);
  }
  array_free(&rivals);
  object_drop(tree);
  return parted;
}

static void add_wall(Prisms *all, Vec from, Vec to, uint32_t item, bool is_thin) {
  // An outline runs clockwise, so its near side runs to the left.
  bool is_front = is_thin || to.x < from.x;
  if (to.x < from.x) SWAP(from, to);
  if (to.x - from.x > all->slack) array_push(&all->walls, (Wall){from, to, item, is_front});
}

static int compare_numbers(const void *a, const void *b) {
  return ORDER(*(const double *)a, *(const double *)b);
}

// A thin wall is cut wherever another crosses it, since each is then partly before the other.
static void add_thin_wall(Prisms *all, const Region *lines, Vec from, Vec to, uint32_t item) {
  Numbers cuts = {0};
  BoxSearch search = box_search(lines->tree, box_between(from, to));
  for (uint32_t k; all->pairs < MOST_PAIRS && (k = box_search_next(&search)) != NONE;
       all->pairs++) {
    double here = 0, there = 0;
    if (lines_meet(from, to, lines->edges.at[k].from, lines->edges.at[k].to, &here, &there) &&
        fabs(here - 0.5) < 0.5 - 1e-9 && fabs(there - 0.5) < 0.5 - 1e-9)
      array_push(&cuts, here);
  }
  array_sort(&cuts, compare_numbers);
  for (size_t i = 0; i <= cuts.count && all->walls.count <= MOST_EDGES; i++)
    add_wall(all, i ? vec_lerp(from, to, cuts.at[i - 1]) : from,
             i < cuts.count ? vec_lerp(from, to, cuts.at[i]) : to, item, true);
  array_free(&cuts);
}

static void add_walls(Prisms *all) {
  Region *lines = NULL;
  for (uint32_t item = 0; item < shapes_count(all->plan); item++)
    FOR_CONTOURS (contour, all->plan, item) {
      const Vec *points = contour_points(all->plan, contour);
      if (!contour->closed && !lines) lines = region_of_contours(all->plan, false);
      for (uint32_t i = 0; height_of(all, item) > 0 && i < contour_edges(contour); i++)
        if (contour->closed)
          add_wall(all, points[i], points[(i + 1) % contour->count], item, false);
        else
          add_thin_wall(all, lines, points[i], points[i + 1], item);
    }
  object_drop(lines);
}

static double foot_at(const Wall *wall, double x) {
  return lerp(wall->from.y, wall->to.y, (x - wall->from.x) / (wall->to.x - wall->from.x));
}

static Box box_of_wall(const Prisms *all, const Wall *wall) {
  Box box = box_between(wall->from, wall->to);
  return (Box){box.left + all->slack / 4, box.top - height_of(all, wall->item),
               box.right - all->slack / 4, box.bottom};
}

static void compare_walls(Prisms *all) {
  uint32_t first = (uint32_t)shapes_count(all->plan);
  Box *boxes = NEW(Box, all->walls.count);
  for (size_t i = 0; i < all->walls.count; i++)
    boxes[i] = all->walls.at[i].is_front ? box_of_wall(all, &all->walls.at[i]) : BOX_EMPTY;
  BoxTree *tree = box_tree_new(boxes, all->walls.count);
  for (uint32_t i = 0; i < all->walls.count && all->pairs < MOST_PAIRS; i++) {
    const Wall *near = &all->walls.at[i];
    BoxSearch search = box_search(tree, boxes[i]);
    for (uint32_t k; near->is_front && (k = box_search_next(&search)) != NONE; all->pairs++) {
      const Wall *far = &all->walls.at[k];
      double left = greater(near->from.x, far->from.x), right = lesser(near->to.x, far->to.x),
             gaps[] = {foot_at(near, left) - foot_at(far, left),
                       foot_at(near, right) - foot_at(far, right)};
      if (gaps[0] + gaps[1] > all->slack && lesser(gaps[0], gaps[1]) < height_of(all, near->item))
        array_push(&all->covers, (Cover){first + k, first + i});
    }
  }
  object_drop(tree);
  memory_free(boxes);
}

// Whether a footprint reaches into the strip that lies from `low` to `high` before a wall.
static bool meets_strip(const Prisms *all, const Region *footprint, const Wall *wall, double low,
                        double high) {
  double left = wall->from.x + all->slack / 4, right = wall->to.x - all->slack / 4,
         middle = (left + right) / 2;
  low += all->slack;
  high -= all->slack;
  if (low > high) return false;
  Box feet = box_between(wall->from, wall->to);
  BoxSearch search =
      box_search(footprint->tree, (Box){left, feet.top + low, right, feet.bottom + high});
  for (uint32_t k; (k = box_search_next(&search)) != NONE;) {
    Vec ends[] = {footprint->edges.at[k].from, footprint->edges.at[k].to};
    double depths[2];
    for (size_t i = 0; i < 2; i++) {
      double x = clamp(ends[i].x, left, right);
      depths[i] =
          (x == ends[i].x ? ends[i].y : foot_at(&(Wall){.from = ends[0], .to = ends[1]}, x)) -
          foot_at(wall, x);
    }
    if (greater(depths[0], depths[1]) > low && lesser(depths[0], depths[1]) < high) return true;
  }
  return region_contains(footprint, (Vec){middle, foot_at(wall, middle) + (low + high) / 2});
}

// What is seen over a wall that faces away is that wall's own roof.
static void compare_roofs(Prisms *all) {
  uint32_t first = (uint32_t)shapes_count(all->plan);
  BoxTree *tree = tree_of_items(all, all->plan, 1);
  Region **footprints = NEW(Region *, first);
  for (uint32_t i = 0; i < all->walls.count && all->pairs < MOST_PAIRS; i++) {
    const Wall *wall = &all->walls.at[i];
    BoxSearch search = box_search(tree, box_of_wall(all, wall));
    for (uint32_t roof; (roof = box_search_next(&search)) != NONE; all->pairs++) {
      double level = height_of(all, roof), above = height_of(all, wall->item) - level;
      if (!footprints[roof]) footprints[roof] = region_of_rings(all->plan, roof);
      if (above > 0 && meets_strip(all, footprints[roof], wall, -above, 0))
        array_push(&all->covers, (Cover){roof, wall->is_front ? first + i : wall->item});
      if (wall->is_front && (roof == wall->item ||
                             meets_strip(all, footprints[roof], wall, greater(0, -above), level)))
        array_push(&all->covers, (Cover){first + i, roof});
    }
  }
  for (size_t i = 0; i < first; i++) object_drop(footprints[i]);
  memory_free(footprints);
  object_drop(tree);
}

static Vec on_page(const Prisms *all, Vec planned, double height) {
  return vec_step(vec_scale(vec_right(all->up), planned.x), all->up, height - planned.y);
}

static void add_face(void *context, uint32_t face, double low, double high) {
  const Prisms *all = context;
  Extrusion *made = all->made;
  size_t roofs = shapes_count(all->plan);
  const Wall *wall = face < roofs ? NULL : &all->walls.at[face - roofs];
  if (wall ? !wall->is_front : isnan(high) || !item_has_contour(all->ground, face, true)) return;
  Vec facing = all->up, rise = vec_scale(all->up, high);
  if (wall) {
    Vec corners[] = {on_page(all, wall->to, low), on_page(all, wall->from, low),
                     on_page(all, wall->from, high), on_page(all, wall->to, high)};
    shapes_add_points(made->faces, corners, COUNT_OF(corners), true);
    facing = vec_right(vec_sub(corners[0], corners[1]));
  } else {
    FOR_CONTOURS (contour, all->ground, face)
      if (contour->closed) shapes_add_contour(made->faces, all->ground, contour);
  }
  shapes_end_item(made->faces);
  if (!wall)
    shapes_move_item(made->faces, shapes_count(made->faces) - 1,
                     &(Matrix){1, 0, 0, 1, rise.x, rise.y});
  array_push(&made->tops, !wall);
  array_push(&made->facings, vec_angle(facing));
  array_push(&made->items, 1 + (wall ? wall->item : face));
}

static void add_in_order(Prisms *all) {
  size_t roofs = shapes_count(all->plan), count = roofs + all->walls.count;
  Face *faces = NEW(Face, count);
  for (uint32_t i = 0; i < count; i++) {
    double height = height_of(all, i < roofs ? i : all->walls.at[i - roofs].item);
    faces[i] = (Face){i < roofs ? height : 0, height};
  }
  faces_order(faces, count, &all->covers, add_face, all);
  memory_free(faces);
}

bool shapes_extrude(const Shapes *shapes, PerItem heights, double angle, Extrusion *made,
                    Error *error) {
  *made = (Extrusion){.faces = shapes_new()};
  made->faces->tidy = true;
  Shapes *tidy = shapes_tidied(shapes), *upright = shapes_upright(tidy),
         *flat = shapes_flat(upright);
  Prisms all = {.heights = heights,
                .up = vec_heading(angle),
                .made = made,
                .slack = greater(box_size(shapes_bounds(flat)), 1e-3) * 1e-7};
  bool fits = flat->points.count <= MOST_EDGES;
  all.ground = shapes->disjoint || !fits ? object_keep(flat) : without_overlaps(&all, flat);
  Vec across = vec_right(all.up);
  all.plan = shapes_moved(all.ground, &(Matrix){across.x, -all.up.x, across.y, -all.up.y, 0, 0});
  if (fits) add_walls(&all);
  fits = fits && all.walls.count <= MOST_EDGES;
  if (fits) compare_walls(&all);
  if (fits) compare_roofs(&all);
  if (fits && all.pairs < MOST_PAIRS) add_in_order(&all);
  array_free(&all.walls);
  array_free(&all.covers);
  const Shapes *used[] = {tidy, upright, flat, all.ground, all.plan};
  for (size_t i = 0; i < COUNT_OF(used); i++) object_drop(used[i]);
  if (!fits) return fail(error, "that would be over 2 million walls; simplify the shape first");
  return all.pairs < MOST_PAIRS || fail(error, "too many of these faces cover each other to sort; "
                                               "use a lower 'height', or merge the items");
}
