// Each point is pushed away from the points and walls near it, and pulled into line by its two
// neighbours. New points go where there is little pressure, and buckle the line there.
//
// Lines can come to cross only when a point passes through an edge. So no point moves as much as
// half its distance from any edge, and neither do that edge's ends.
#include "field/growth_step.h"

#include <stdatomic.h>

#include "base/random.h"
#include "base/threads.h"
#include "geom/buckets.h"

// The first three are shares of the spacing. The rest were tuned together, so that lines come to
// rest one spacing apart.
static const double REACH = 1.18, WALL_REACH = 0.62, MOST_MOVE = 0.14;
static const double PUSH = 0.2, WALL_PUSH = 0.5, SPRING = 0.3, STRAIGHTEN = 0.2, JITTER = 0.01;
static const double MOST_PRESSURE = 0.5, GROWTH_RATE = 0.05;

typedef struct {
  uint32_t before, after; // The point itself at the end of an open line.
  double spacing, pressure;
  Vec move;
  _Atomic double most_move;
  bool is_by_wall;
} Node;

typedef struct {
  const Region *within;
  const Vec *points;
  Node *nodes;
  Buckets buckets;
  uint64_t seed;
} Step;

static void limit_move(Node *node, double most) {
  double known = node->most_move;
  while (most < known && !atomic_compare_exchange_weak(&node->most_move, &known, most)) continue;
}

static void keep_apart(const Step *step, uint32_t point, uint32_t from, uint32_t to) {
  if (point == from || point == to || from == to) return;
  double gap = segment_distance(step->points[from], step->points[to], step->points[point]);
  // A gap that went on shrinking would be crossed by rounding, so a tiny one counts as touching.
  double most = gap < 1e-7 * step->nodes[point].spacing ? 0 : 0.45 * gap;
  limit_move(&step->nodes[point], most);
  limit_move(&step->nodes[from], most);
  limit_move(&step->nodes[to], most);
}

// Of a point and an edge that could meet in this step, the one on the larger scale finds the other.
static void meet_others(const Step *step, uint32_t index, double longest_edge) {
  Node *node = &step->nodes[index];
  Vec point = step->points[index];
  double reach = REACH * node->spacing,
         danger = longest_edge / 2 + 2 * MOST_MOVE * node->spacing + 0.1 * node->spacing;
  BucketSearch search =
      buckets_search(&step->buckets, box_grown(box_at(point), greater(reach, danger)));
  for (uint32_t other; (other = buckets_next(&search)) != NONE;) {
    Vec away = vec_sub(point, step->points[other]);
    double square = vec_dot(away, away);
    const Node *its = &step->nodes[other];
    if (other == index) continue;
    if (square < danger * danger) {
      keep_apart(step, index, its->before, other);
      keep_apart(step, index, other, its->after);
      keep_apart(step, other, node->before, index);
      keep_apart(step, other, index, node->after);
    }
    // Both points feel the same push. Otherwise the coarser would drive the finer on for ever.
    double spacing = lesser(node->spacing, its->spacing), pair_reach = REACH * spacing;
    if (square >= pair_reach * pair_reach || square == 0 || other == node->before ||
        other == node->after)
      continue;
    double distance = sqrt(square), share = 1 - distance / pair_reach;
    node->move = vec_step(node->move, away, PUSH * spacing * share / distance);
    if (its->before != node->after && its->after != node->before) node->pressure += share;
  }
}

static void meet_wall(const Step *step, Node *node, Vec point) {
  Vec nearest = point;
  double reach = WALL_REACH * node->spacing,
         distance = region_nearest_within(step->within, point, reach, &nearest);
  if (distance >= reach) return;
  node->is_by_wall = true;
  Vec inward = vec_sub(point, nearest);
  if (distance < 1e-6 * reach) {
    const Edge *edge = region_nearest_edge(step->within, point);
    inward = vec_right(vec_sub(edge->to, edge->from));
  } else if (!region_contains(step->within, point)) {
    inward = vec_scale(inward, -1);
  }
  inward = vec_unit(inward);
  double share = 1 - distance / reach;
  node->pressure += share;
  node->move = vec_step(node->move, inward, WALL_PUSH * node->spacing * share);
  // However hard it is pressed, it leaves room for its edges to pass a corner of the wall.
  double outward = -vec_dot(node->move, inward), room = greater(0, distance - reach / 2);
  if (outward > room) node->move = vec_step(node->move, inward, outward - room);
}

static void find_moves(void *context, size_t first, size_t end) {
  const Step *step = context;
  for (size_t i = first; i < end; i++) {
    Node *node = &step->nodes[i];
    Vec point = step->points[i], ends[] = {step->points[node->before], step->points[node->after]};
    double longest = 0;
    for (size_t k = 0; k < COUNT_OF(ends); k++) {
      Vec along = vec_sub(ends[k], point);
      double length = vec_length(along),
             spacing = lesser(node->spacing, step->nodes[k ? node->after : node->before].spacing);
      longest = greater(longest, length);
      if (length > 0)
        node->move = vec_step(node->move, along, SPRING * (1 - GROWTH_EDGE * spacing / length));
    }
    if (node->before != i && node->after != i)
      node->move =
          vec_step(node->move, vec_sub(vec_lerp(ends[0], ends[1], 0.5), point), STRAIGHTEN);
    uint64_t bits = random_scramble(step->seed + i);
    Vec jitter = {(double)(bits & 0xffff) / 0x8000 - 1, (double)(bits >> 16 & 0xffff) / 0x8000 - 1};
    node->move = vec_step(node->move, jitter, JITTER * node->spacing);
    meet_others(step, (uint32_t)i, longest);
    meet_wall(step, node, point);
  }
}

static Node *new_nodes(const GrowthSpec *spec, const Shapes *lines) {
  size_t count = lines->points.count;
  Node *nodes = NEW(Node, count);
  double *spacings = NEW(double, count);
  if (spec->spacing.field) field_sample(spec->spacing.field, lines->points.at, count, spacings);
  for (size_t i = 0; i < count; i++)
    nodes[i].spacing = spacings[i] > 0 ? spacings[i] : spec->spacing.constant;
  for (size_t k = 0; k < lines->contours.count; k++) {
    Contour line = lines->contours.at[k];
    for (uint32_t i = line.first, last = line.first + line.count - 1; i <= last; i++) {
      Node *node = &nodes[i];
      node->before = i > line.first ? i - 1 : line.closed ? last : i;
      node->after = i < last ? i + 1 : line.closed ? line.first : i;
      node->most_move = MOST_MOVE * lesser(node->spacing, lesser(nodes[node->before].spacing,
                                                                 nodes[node->after].spacing));
    }
  }
  memory_free(spacings);
  return nodes;
}

// 0 inside the area.
static double distance_outside(const Region *within, Vec point) {
  return region_contains(within, point) ? 0 : region_nearest(within, point, &(Vec){0});
}

// In a sliver, the push of one wall could send a point through the other, and the line would then
// grow outside without end.
static Vec moved(const Step *step, uint32_t index) {
  const Node *node = &step->nodes[index];
  double length = vec_length(node->move), most = node->most_move;
  Vec from = step->points[index],
      to = vec_step(from, node->move, length > most ? most / length : 1);
  bool leaves =
      node->is_by_wall && distance_outside(step->within, to) > distance_outside(step->within, from);
  return leaves ? from : to;
}

static bool splits(const Step *step, uint32_t index, double length) {
  const Node *node = &step->nodes[index], *next = &step->nodes[node->after];
  double spacing = lesser(node->spacing, next->spacing),
         room = 1 - (node->pressure + next->pressure) / 2 / MOST_PRESSURE,
         roll = (double)(random_scramble(step->seed + index) >> 32) * 0x1p-32;
  return (length > GROWTH_LONGEST_EDGE * spacing && room > -1) ||
         (length > 0.9 * GROWTH_EDGE * spacing && roll < GROWTH_RATE * room);
}

Shapes *growth_step(const GrowthSpec *spec, const Shapes *lines, long number) {
  size_t count = lines->points.count;
  Step step = {shapes_region(spec->within), lines->points.at, new_nodes(spec, lines),
               buckets_new(box_around(lines->points.at, count), REACH * spec->spacing.constant,
                           16.0 * (double)count),
               random_scramble(spec->seed + (uint64_t)number)};
  for (uint32_t i = 0; i < count; i++) buckets_add(&step.buckets, box_at(step.points[i]), i);
  threads_for_chunks(count, 1024, find_moves, &step);
  Shapes *next = shapes_new();
  for (size_t item = 0; item < shapes_count(lines); item++) {
    FOR_CONTOURS (line, lines, item) {
      Vec point = moved(&step, line->first);
      shapes_move_to(next, point);
      for (uint32_t i = line->first; i < line->first + contour_edges(line); i++) {
        Vec after = moved(&step, step.nodes[i].after);
        if (splits(&step, i, vec_distance(point, after)))
          shapes_line_to(next, vec_lerp(point, after, 0.5));
        if (step.nodes[i].after != line->first) shapes_line_to(next, point = after);
      }
      if (line->closed) shapes_close(next);
    }
    shapes_end_item(next);
  }
  buckets_free(&step.buckets);
  memory_free(step.nodes);
  return next;
}
