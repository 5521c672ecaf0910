#include "crack/graph.h"

#include "crack/walls.h"

void web_finish(Web *web) {
  grid_free(&web->grid);
}

static void destroy(void *object) {
  Web *web = object;
  web_finish(web);
  object_drop(web->within);
  object_drop(web->wall_tree);
  array_free(&web->nodes);
  array_free(&web->segments);
  array_free(&web->junctions);
  array_free(&web->cracks);
}

const ObjectType WEB_TYPE = {"cracks", destroy};

Web *web_new(const WebSpec *spec, double pitch, bool avoids) {
  Web *web = object_new(&WEB_TYPE, sizeof(Web));
  web->within = object_keep(spec->within);
  web->region = shapes_region(spec->within);
  Box bounds = box_is_empty(web->region->bounds) ? (Box){0, 0, 1, 1} : web->region->bounds;
  web->tolerance =
      greater(box_size(bounds) * 1e-9, box_size(box_with(bounds, (Vec){0, 0})) * 1e-13);
  web->grid = grid_new(bounds, greater(pitch, web->tolerance * 64));
  web->avoids = avoids;
  web->budget = spec->budget;
  walls_add(web, spec->after);
  return web;
}

bool web_is_full(Web *web) {
  if (web->segments.count - web->wall_count >= web->budget) web->truncated = true;
  return web->truncated;
}

// A long way is taken in stretches, so that it touches squares along it and not all round it.
static int stretch_count(const Web *web, Vec from, Vec to) {
  return 1 + (int)lesser(box_size(box_between(from, to)) / web->grid.pitch / 2, 1e6);
}

static Box stretch_box(const Web *web, Vec from, Vec to, int index, int count) {
  if (count == 1) return box_grown(box_between(from, to), 2 * web->tolerance);
  return box_grown(box_between(vec_lerp(from, to, (double)index / count),
                               vec_lerp(from, to, (index + 1.0) / count)),
                   2 * web->tolerance);
}

static void index_segment(Web *web, uint32_t segment, Vec from, Vec to) {
  for (int i = 0, count = stretch_count(web, from, to); i < count; i++)
    grid_add(&web->grid, stretch_box(web, from, to, i, count), segment);
}

// As grid_visit, for the walls too.
static inline __attribute__((always_inline)) bool visit_near(const Web *web, Box box,
                                                             GridVisitor *visit, void *context) {
  // Most steps are far from the outline, which is often the only wall.
  bool is_clear = web->wall_count == 4 && web->region->is_box &&
                  box_holds(box_grown(web->region->bounds, -web->grid.pitch), box);
  if (!is_clear) {
    BoxSearch search = box_search(web->wall_tree, box);
    for (uint32_t wall; (wall = box_search_next(&search)) != NONE;)
      if (visit(wall, context)) return true;
  }
  return grid_visit(&web->grid, box, visit, context);
}

typedef struct {
  const Web *web;
  Vec from, direction;
  Hit hit;
  uint32_t wall_at_start;
} Ray;

static void note_hit(Hit *hit, uint32_t segment, double along, double distance) {
  if (distance < hit->distance) *hit = (Hit){segment, along, distance};
}

// Works in the ray's own frame: x is how far ahead, and y how far to the right.
static inline void meet(Ray *ray, uint32_t segment) {
  const Web *web = ray->web;
  const Segment *s = &web->segments.at[segment];
  Vec back = {ray->direction.x, -ray->direction.y};
  Vec a = vec_turn(vec_sub(web->nodes.at[s->from], ray->from), back);
  Vec b = vec_turn(vec_sub(web->nodes.at[s->to], ray->from), back);
  double near = web->tolerance;
  // A sum, because branches here would be mispredicted.
  if ((lesser(a.y, b.y) > near) + (greater(a.y, b.y) < -near) + (greater(a.x, b.x) < -near) +
      (lesser(a.x, b.x) > ray->hit.distance))
    return;
  if (lesser(a.x, b.x) <= near && segment_distance(a, b, (Vec){0, 0}) <= near) {
    if (s->crack == NONE) ray->wall_at_start = segment;
    // It starts on this segment, which is in the way only if the ray runs along it.
    Vec ahead = a.x > b.x ? a : b;
    if (ahead.x > near && fabs(ahead.y) <= greater(near, ahead.x * 1e-6))
      note_hit(&ray->hit, segment, 0, 0);
    return;
  }
  if (fabs(a.y) <= near && a.x > 0) note_hit(&ray->hit, segment, 0, a.x);
  if (fabs(b.y) <= near && b.x > 0) note_hit(&ray->hit, segment, 1, b.x);
  if (fabs(a.y) <= near || fabs(b.y) <= near) return;
  double along = a.y / (a.y - b.y);
  if (lerp(a.x, b.x, along) > 0) note_hit(&ray->hit, segment, along, lerp(a.x, b.x, along));
}

static inline bool cast_at(uint32_t segment, void *ray) {
  meet(ray, segment);
  return false;
}

Hit web_cast(const Web *web, Vec from, Vec to) {
  double length = vec_distance(from, to);
  Ray ray = {web, from, vec_unit(vec_sub(to, from)), {NONE, 0, length + 8 * web->tolerance}, NONE};
  double farthest = 2 * box_size(web->region->bounds);
  if (length > farthest) to = vec_step(from, ray.direction, length = farthest);
  for (int i = 0, count = stretch_count(web, from, to);
       i < count && ray.hit.distance >= length * i / count; i++)
    visit_near(web, box_grown(stretch_box(web, from, to, i, count), 8 * web->tolerance), cast_at,
               &ray);
  if (ray.wall_at_start != NONE &&
      !region_contains(web->region, vec_step(from, ray.direction, ray.hit.distance / 2)))
    return (Hit){ray.wall_at_start, 0, 0};
  return ray.hit;
}

typedef struct {
  const Web *web;
  Vec point;
  Hit hit;
  bool takes_any; // Otherwise it goes on to find the nearest.
} Probe;

static inline bool probe_at(uint32_t segment, void *context) {
  Probe *probe = context;
  const Segment *s = &probe->web->segments.at[segment];
  Vec a = probe->web->nodes.at[s->from], b = probe->web->nodes.at[s->to];
  if (!box_touches(box_grown(box_at(probe->point), probe->hit.distance), box_between(a, b)))
    return false;
  double along = segment_project(a, b, probe->point);
  note_hit(&probe->hit, segment, along, vec_distance(probe->point, vec_lerp(a, b, along)));
  return probe->takes_any && probe->hit.segment != NONE;
}

Hit web_nearest(const Web *web, Vec point, double reach) {
  Probe probe = {web, point, {NONE, 0, reach}, false};
  visit_near(web, box_grown(box_at(point), reach), probe_at, &probe);
  return probe.hit;
}

bool web_is_near(const Web *web, Vec point, double reach) {
  Probe probe = {web, point, {NONE, 0, reach}, true};
  return visit_near(web, box_grown(box_at(point), reach), probe_at, &probe);
}

static uint32_t add_node(Web *web, Vec point) {
  array_push(&web->nodes, point);
  return (uint32_t)web->nodes.count - 1;
}

uint32_t web_node_on(Web *web, uint32_t segment, double along) {
  const Segment *s = &web->segments.at[segment];
  Vec point = web_segment_point(web, segment, along);
  if (vec_distance(point, web->nodes.at[s->from]) <= web->tolerance) return s->from;
  if (vec_distance(point, web->nodes.at[s->to]) <= web->tolerance) return s->to;
  array_push(&web->junctions, (Junction){segment, add_node(web, point), along});
  return array_last(&web->junctions).node;
}

uint32_t web_node_at(Web *web, Vec point) {
  Hit hit = web_nearest(web, point, 2 * web->tolerance);
  return hit.segment == NONE ? add_node(web, point) : web_node_on(web, hit.segment, hit.along);
}

bool web_advance_to(Web *web, Tip *tip, Vec to, Hit hit) {
  Vec from = web->nodes.at[tip->node];
  bool stops = hit.segment != NONE;
  if (hit.distance <= 16 * web->tolerance && !stops) return true; // Too short a step to record.
  if (hit.distance == 0 || web_is_full(web)) return false;
  if (tip->crack == NONE) {
    tip->crack = (uint32_t)web->cracks.count;
    uint32_t generation = tip->parent == NONE ? 0 : web->cracks.at[tip->parent].generation + 1;
    array_push(&web->cracks,
               (Crack){.parent = tip->parent, .generation = generation, .kind = tip->kind});
  }
  uint32_t node = stops ? web_node_on(web, hit.segment, hit.along) : add_node(web, to);
  array_push(&web->segments, (Segment){tip->node, node, tip->crack, (float)tip->width});
  if (web->avoids) index_segment(web, (uint32_t)web->segments.count - 1, from, web->nodes.at[node]);
  Crack *crack = &web->cracks.at[tip->crack];
  crack->segment_count++;
  crack->width = greater(crack->width, tip->width);
  crack->attached = stops;
  if (stops)
    crack->end_width =
        hit.segment < web->wall_count ? INFINITY : web->segments.at[hit.segment].width;
  tip->node = node;
  return !stops;
}

bool web_advance(Web *web, Tip *tip, Vec to) {
  return web_advance_to(web, tip, to, web_cast(web, web->nodes.at[tip->node], to));
}
