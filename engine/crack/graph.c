#include "crack/graph.h"

#include "crack/walls.h"

void crack_graph_finish(CrackGraph *graph) {
  grid_free(&graph->grid);
}

static void destroy(void *object) {
  CrackGraph *graph = object;
  crack_graph_finish(graph);
  object_drop(graph->within);
  object_drop(graph->wall_tree);
  array_free(&graph->nodes);
  array_free(&graph->segments);
  array_free(&graph->junctions);
  array_free(&graph->cracks);
}

const ObjectType CRACK_GRAPH_TYPE = {"cracks", destroy};

CrackGraph *crack_graph_new(const CrackSpec *spec, double pitch, bool avoids) {
  CrackGraph *graph = object_new(&CRACK_GRAPH_TYPE, sizeof(CrackGraph));
  graph->within = object_keep(spec->within);
  graph->region = shapes_region(spec->within);
  Box bounds = box_is_empty(graph->region->bounds) ? (Box){0, 0, 1, 1} : graph->region->bounds;
  graph->tolerance =
      greater(box_size(bounds) * 1e-9, box_size(box_with(bounds, (Vec){0, 0})) * 1e-13);
  graph->grid = grid_new(bounds, greater(pitch, graph->tolerance * 64));
  graph->avoids = avoids;
  graph->budget = spec->budget;
  walls_add(graph, spec->after);
  return graph;
}

bool crack_graph_is_full(CrackGraph *graph) {
  if (graph->segments.count - graph->wall_count >= graph->budget) graph->truncated = true;
  return graph->truncated;
}

// A long way is taken in stretches, so that it touches squares along it and not all round it.
static int stretch_count(const CrackGraph *graph, Vec from, Vec to) {
  return 1 + (int)lesser(box_size(box_between(from, to)) / graph->grid.pitch / 2, 1e6);
}

static Box stretch_box(const CrackGraph *graph, Vec from, Vec to, int index, int count) {
  if (count == 1) return box_grown(box_between(from, to), 2 * graph->tolerance);
  return box_grown(box_between(vec_lerp(from, to, (double)index / count),
                               vec_lerp(from, to, (index + 1.0) / count)),
                   2 * graph->tolerance);
}

static void index_segment(CrackGraph *graph, uint32_t segment, Vec from, Vec to) {
  for (int i = 0, count = stretch_count(graph, from, to); i < count; i++)
    grid_add(&graph->grid, stretch_box(graph, from, to, i, count), segment);
}

// As grid_visit, for the walls too.
static inline __attribute__((always_inline)) bool visit_near(const CrackGraph *graph, Box box,
                                                             GridVisitor *visit, void *context) {
  if (occupancy_touches(&graph->wall_places, box)) {
    BoxSearch search = box_search(graph->wall_tree, box);
    for (uint32_t wall; (wall = box_search_next(&search)) != NONE;)
      if (visit(wall, context)) return true;
  }
  return grid_visit(&graph->grid, box, visit, context);
}

typedef struct {
  const CrackGraph *graph;
  Vec from, direction;
  Hit hit;
  uint32_t wall_at_start;
} Ray;

static void note_hit(Hit *hit, uint32_t segment, double along, double distance) {
  if (distance < hit->distance) *hit = (Hit){segment, along, distance};
}

// Works in the ray's own frame: x is how far ahead, and y how far to the right.
static inline void meet(Ray *ray, uint32_t segment) {
  const CrackGraph *graph = ray->graph;
  const Segment *s = &graph->segments.at[segment];
  Vec back = {ray->direction.x, -ray->direction.y};
  Vec a = vec_turn(vec_sub(graph->nodes.at[s->from], ray->from), back);
  Vec b = vec_turn(vec_sub(graph->nodes.at[s->to], ray->from), back);
  double near = graph->tolerance;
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

Hit crack_graph_cast(const CrackGraph *graph, Vec from, Vec to) {
  double length = vec_distance(from, to);
  Ray ray = {
      graph, from, vec_unit(vec_sub(to, from)), {NONE, 0, length + 8 * graph->tolerance}, NONE};
  double farthest = 2 * box_size(graph->region->bounds);
  if (length > farthest) to = vec_step(from, ray.direction, length = farthest);
  for (int i = 0, count = stretch_count(graph, from, to);
       i < count && ray.hit.distance >= length * i / count; i++)
    visit_near(graph, box_grown(stretch_box(graph, from, to, i, count), 8 * graph->tolerance),
               cast_at, &ray);
  if (ray.wall_at_start != NONE &&
      !region_contains(graph->region, vec_step(from, ray.direction, ray.hit.distance / 2)))
    return (Hit){ray.wall_at_start, 0, 0};
  return ray.hit;
}

typedef struct {
  const CrackGraph *graph;
  Vec point;
  Hit hit;
  bool takes_any; // Otherwise it goes on to find the nearest.
} Probe;

static inline bool probe_at(uint32_t segment, void *context) {
  Probe *probe = context;
  const Segment *s = &probe->graph->segments.at[segment];
  Vec a = probe->graph->nodes.at[s->from], b = probe->graph->nodes.at[s->to];
  if (!box_touches(box_grown(box_at(probe->point), probe->hit.distance), box_between(a, b)))
    return false;
  double along = segment_project(a, b, probe->point);
  note_hit(&probe->hit, segment, along, vec_distance(probe->point, vec_lerp(a, b, along)));
  return probe->takes_any && probe->hit.segment != NONE;
}

Hit crack_graph_nearest(const CrackGraph *graph, Vec point, double reach) {
  Probe probe = {graph, point, {NONE, 0, reach}, false};
  visit_near(graph, box_grown(box_at(point), reach), probe_at, &probe);
  return probe.hit;
}

bool crack_graph_is_near(const CrackGraph *graph, Vec point, double reach) {
  Probe probe = {graph, point, {NONE, 0, reach}, true};
  return visit_near(graph, box_grown(box_at(point), reach), probe_at, &probe);
}

static uint32_t add_node(CrackGraph *graph, Vec point) {
  array_push(&graph->nodes, point);
  return (uint32_t)graph->nodes.count - 1;
}

uint32_t crack_graph_node_on(CrackGraph *graph, uint32_t segment, double along) {
  const Segment *s = &graph->segments.at[segment];
  Vec point = crack_graph_segment_point(graph, segment, along);
  if (vec_distance(point, graph->nodes.at[s->from]) <= graph->tolerance) return s->from;
  if (vec_distance(point, graph->nodes.at[s->to]) <= graph->tolerance) return s->to;
  array_push(&graph->junctions, (Junction){segment, add_node(graph, point), along});
  return array_last(&graph->junctions).node;
}

uint32_t crack_graph_node_at(CrackGraph *graph, Vec point) {
  Hit hit = crack_graph_nearest(graph, point, 2 * graph->tolerance);
  return hit.segment == NONE ? add_node(graph, point)
                             : crack_graph_node_on(graph, hit.segment, hit.along);
}

bool crack_graph_advance_to(CrackGraph *graph, Tip *tip, Vec to, Hit hit) {
  Vec from = graph->nodes.at[tip->node];
  bool stops = hit.segment != NONE;
  if (hit.distance <= 16 * graph->tolerance && !stops) return true; // Too short a step to record.
  if (hit.distance == 0 || crack_graph_is_full(graph)) return false;
  if (tip->crack == NONE) {
    tip->crack = (uint32_t)graph->cracks.count;
    uint32_t generation = tip->parent == NONE ? 0 : graph->cracks.at[tip->parent].generation + 1;
    array_push(&graph->cracks,
               (Crack){.parent = tip->parent, .generation = generation, .kind = tip->kind});
  }
  uint32_t node = stops ? crack_graph_node_on(graph, hit.segment, hit.along) : add_node(graph, to);
  array_push(&graph->segments, (Segment){tip->node, node, tip->crack, (float)tip->width});
  if (graph->avoids)
    index_segment(graph, (uint32_t)graph->segments.count - 1, from, graph->nodes.at[node]);
  Crack *crack = &graph->cracks.at[tip->crack];
  crack->segment_count++;
  crack->width = greater(crack->width, tip->width);
  crack->attached = stops;
  if (stops)
    crack->end_width =
        hit.segment < graph->wall_count ? INFINITY : graph->segments.at[hit.segment].width;
  tip->node = node;
  return !stops;
}

bool crack_graph_advance(CrackGraph *graph, Tip *tip, Vec to) {
  return crack_graph_advance_to(graph, tip, to,
                                crack_graph_cast(graph, graph->nodes.at[tip->node], to));
}
