#include "crack/walls.h"

#include "geom/curve.h"
#include "geom/weld.h"

static void add_wall(Web *web, Welder *welder, Vec from, Vec to) {
  Segment wall = {.crack = NONE};
  wall.from = welder_add(welder, from);
  wall.to = welder_add(welder, to);
  if (wall.from != wall.to) array_push(&web->segments, wall);
}

static void add_lines(Web *web, Welder *welder, const Shapes *lines) {
  Points line = {0};
  Box near = box_grown(web->region->bounds, welder->reach);
  for (size_t i = 0; i < lines->contours.count; i++) {
    contour_flatten(lines, &lines->contours.at[i], &line);
    for (size_t k = 0; k + !lines->contours.at[i].closed < line.count; k++)
      if (box_touches(near, box_between(line.at[k], line.at[(k + 1) % line.count])))
        add_wall(web, welder, line.at[k], line.at[(k + 1) % line.count]);
  }
  array_free(&line);
}

// Records the node on the wall if it lies there, and says whether it does.
static bool attach(Web *web, const Welder *welder, uint32_t wall, uint32_t node) {
  Segment s = web->segments.at[wall];
  if (node == s.from || node == s.to) return true;
  const Vec *at = welder->points.at;
  if (segment_distance(at[s.from], at[s.to], at[node]) > welder->reach) return false;
  array_push(&web->junctions,
             (Junction){wall, node, segment_project(at[s.from], at[s.to], at[node])});
  return true;
}

static void join_walls(Web *web, Welder *welder, uint32_t one, uint32_t other) {
  Segment a = web->segments.at[one], b = web->segments.at[other];
  bool touch = attach(web, welder, one, b.from);
  touch |= attach(web, welder, one, b.to);
  touch |= attach(web, welder, other, a.from);
  touch |= attach(web, welder, other, a.to);
  const Vec *at = welder->points.at;
  double s = 0, t = 0;
  if (touch || !lines_meet(at[a.from], at[a.to], at[b.from], at[b.to], &s, &t)) return;
  if (s <= 0 || s >= 1 || t <= 0 || t >= 1) return;
  uint32_t node = welder_add(welder, vec_lerp(at[a.from], at[a.to], s));
  array_push(&web->junctions, (Junction){one, node, s});
  array_push(&web->junctions, (Junction){other, node, t});
}

void walls_add(Web *web, const Shapes *after) {
  Welder welder = {.reach = after ? weld_reach(web->region->bounds) : web->tolerance};
  array_reserve(&welder.points, web->region->edges.count);
  for (size_t i = 0; i < web->region->edges.count; i++) {
    const Edge *edge = &web->region->edges.at[i];
    if (edge->bounds_area) add_wall(web, &welder, edge->from, edge->to);
  }
  if (after) add_lines(web, &welder, after);
  web->wall_count = web->segments.count;
  Box *boxes = NEW(Box, web->wall_count);
  for (size_t i = 0; i < web->wall_count; i++)
    boxes[i] = box_grown(box_between(welder.points.at[web->segments.at[i].from],
                                     welder.points.at[web->segments.at[i].to]),
                         welder.reach);
  web->wall_tree = box_tree_new(boxes, web->wall_count);
  for (uint32_t one = 0; one < web->wall_count; one++) {
    BoxSearch search = box_search(web->wall_tree, boxes[one]);
    for (uint32_t other; (other = box_search_next(&search)) != NONE;)
      if (other > one) join_walls(web, &welder, one, other);
  }
  memory_free(boxes);
  SWAP(web->nodes, welder.points);
  welder_free(&welder);
}
