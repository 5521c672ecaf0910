#include "crack/walls.h"

#include "geom/curve.h"
#include "geom/weld.h"

static void add_wall(CrackGraph *graph, Welder *welder, Vec from, Vec to) {
  Segment wall = {.crack = NONE};
  wall.from = welder_add(welder, from);
  wall.to = welder_add(welder, to);
  if (wall.from != wall.to) array_push(&graph->segments, wall);
}

static void add_lines(CrackGraph *graph, Welder *welder, const Shapes *lines) {
  Points line = {0};
  Box near = box_grown(graph->region->bounds, welder->reach);
  for (size_t i = 0; i < lines->contours.count; i++) {
    contour_flatten(lines, &lines->contours.at[i], &line);
    for (size_t k = 0; k + !lines->contours.at[i].closed < line.count; k++)
      if (box_touches(near, box_between(line.at[k], line.at[(k + 1) % line.count])))
        add_wall(graph, welder, line.at[k], line.at[(k + 1) % line.count]);
  }
  array_free(&line);
}

// Records the node on the wall if it lies there, and says whether it does.
static bool attach(CrackGraph *graph, const Welder *welder, uint32_t wall, uint32_t node) {
  Segment s = graph->segments.at[wall];
  if (node == s.from || node == s.to) return true;
  const Vec *at = welder->points.at;
  if (segment_distance(at[s.from], at[s.to], at[node]) > welder->reach) return false;
  array_push(&graph->junctions,
             (Junction){wall, node, segment_project(at[s.from], at[s.to], at[node])});
  return true;
}

static void join_walls(CrackGraph *graph, Welder *welder, uint32_t one, uint32_t other) {
  Segment a = graph->segments.at[one], b = graph->segments.at[other];
  bool touch = attach(graph, welder, one, b.from);
  touch |= attach(graph, welder, one, b.to);
  touch |= attach(graph, welder, other, a.from);
  touch |= attach(graph, welder, other, a.to);
  const Vec *at = welder->points.at;
  double s = 0, t = 0;
  if (touch || !lines_meet(at[a.from], at[a.to], at[b.from], at[b.to], &s, &t)) return;
  if (s <= 0 || s >= 1 || t <= 0 || t >= 1) return;
  uint32_t node = welder_add(welder, vec_lerp(at[a.from], at[a.to], s));
  array_push(&graph->junctions, (Junction){one, node, s});
  array_push(&graph->junctions, (Junction){other, node, t});
}

void walls_add(CrackGraph *graph, const Shapes *after) {
  Welder welder = {.reach = after ? weld_reach(graph->region->bounds) : graph->tolerance};
  array_reserve(&welder.points, graph->region->edges.count);
  for (size_t i = 0; i < graph->region->edges.count; i++) {
    const Edge *edge = &graph->region->edges.at[i];
    if (edge->bounds_area) add_wall(graph, &welder, edge->from, edge->to);
  }
  if (after) add_lines(graph, &welder, after);
  graph->wall_count = graph->segments.count;
  Box *boxes = NEW(Box, graph->wall_count);
  for (size_t i = 0; i < graph->wall_count; i++)
    boxes[i] = box_grown(box_between(welder.points.at[graph->segments.at[i].from],
                                     welder.points.at[graph->segments.at[i].to]),
                         welder.reach);
  graph->wall_tree = box_tree_new(boxes, graph->wall_count);
  graph->wall_places = occupancy_of(boxes, graph->wall_count);
  for (uint32_t one = 0; one < graph->wall_count; one++) {
    BoxSearch search = box_search(graph->wall_tree, boxes[one]);
    for (uint32_t other; (other = box_search_next(&search)) != NONE;)
      if (other > one) join_walls(graph, &welder, one, other);
  }
  memory_free(boxes);
  SWAP(graph->nodes, welder.points);
  welder_free(&welder);
}
