// The discharge is a conductor. A spark sprouts with a chance that goes as its charge to the power
// eta, and in a direction that is weighed in the same way by the fall of the potential.
#include "crack/breakdown.h"

#include "crack/conductor.h"
#include "geom/course.h"

enum { MOST_SPARKS = 3000, DIRECTIONS = 7 };

// With a target, the outer potential falls from 1 at the start to 0 there. The discharge is held
// so far above that, or it would have no reason to begin.
static const double HELD_AT = 1.12;

typedef struct {
  const CrackGraph *graph;
  const LightningSpec *lightning;
  Random *random;
  Sparks sparks;
  Conductor conductor;
  double journey; // From the start to the target, or else the least that counts as far.
  size_t most;
  bool has_struck;
} Discharge;

static double gap_to_target(const Discharge *discharge, Vec point) {
  const Region *toward = discharge->lightning->toward;
  return region_contains(toward, point) ? 0 : region_nearest(toward, point, NULL);
}

static double outer_potential(const Discharge *discharge, Vec point) {
  return discharge->lightning->toward ? gap_to_target(discharge, point) / discharge->journey : 0;
}

static void add_spark(Discharge *discharge, Spark spark) {
  array_push(&discharge->sparks, spark);
  conductor_add(&discharge->conductor, spark.at, outer_potential(discharge, spark.at));
}

static bool is_free(const Discharge *discharge, Vec from, Vec to) {
  double least = 0.9 * discharge->lightning->link * discharge->lightning->link;
  for (size_t i = discharge->sparks.count; i-- > 0;)
    if (box_squared_gap(box_at(discharge->sparks.at[i].at), to) < least) return false;
  return crack_graph_cast(discharge->graph, from, to).segment == NONE;
}

// Ends the growth with a last link to a point, and marks the way there.
static void strike(Discharge *discharge, Vec point) {
  uint32_t last = (uint32_t)discharge->sparks.count - 1;
  array_push(&discharge->sparks, (Spark){.at = point, .parent = last});
  for (uint32_t i = last + 1; i != NONE; i = discharge->sparks.at[i].parent)
    discharge->sparks.at[i].is_main = true;
  discharge->has_struck = true;
}

static void try_to_strike(Discharge *discharge) {
  const LightningSpec *lightning = discharge->lightning;
  Spark *spark = &array_last(&discharge->sparks);
  Vec goal;
  if (lightning->along) return;
  if (lightning->toward && region_nearest_within(lightning->toward, spark->at, 3 * lightning->link,
                                                 &goal) < 2 * lightning->link) {
    strike(discharge, goal);
    return;
  }
  // Left alone, a discharge would creep along a wall.
  Hit wall = crack_graph_nearest(discharge->graph, spark->at, 6 * lightning->link);
  if (wall.segment == NONE) return;
  if (!lightning->toward || gap_to_target(discharge, spark->at) > 12 * lightning->link)
    spark->vigour = pow(wall.distance / (6 * lightning->link), 0.5);
  uint32_t root = spark->parent;
  while (discharge->sparks.at[root].parent != NONE) root = discharge->sparks.at[root].parent;
  if (!lightning->toward && wall.distance < 3 * lightning->link &&
      vec_distance(spark->at, discharge->sparks.at[root].at) > discharge->journey)
    strike(discharge, crack_graph_segment_point(discharge->graph, wall.segment, wall.along));
}

static void sprout(Discharge *discharge, uint32_t index) {
  Spark parent = discharge->sparks.at[index],
        child = {.parent = index, .room = parent.room - 1, .vigour = 1};
  double first = random_between(discharge->random, 0, 360), total = 0;
  for (int i = 0; i < DIRECTIONS; i++) {
    Vec to = vec_step(parent.at, vec_heading(first + 360.0 * i / DIRECTIONS),
                      discharge->lightning->link);
    if (!is_free(discharge, parent.at, to)) continue;
    double weight = pow(
        greater(1e-6, conductor_drop(&discharge->conductor, to, outer_potential(discharge, to))),
        greater(discharge->lightning->eta, 3 * discharge->lightning->eta - 2));
    total += weight;
    if (random_unit(discharge->random) * total <= weight) child.at = to;
  }
  if (total == 0) {
    discharge->sparks.at[index].vigour *= 0.25;
    return;
  }
  if (parent.is_main) child.room = 1 + 45 * pow(random_unit(discharge->random), 2);
  add_spark(discharge, child);
  try_to_strike(discharge);
}

// Sprouts several sparks at once where so many are likely that they hardly affect one another.
static bool grow_some(Discharge *discharge, Numbers *sums) {
  conductor_settle(&discharge->conductor);
  double total = 0, squares = 0, highest = 0;
  for (size_t i = 0; i < discharge->sparks.count; i++)
    highest = greater(highest, discharge->conductor.charges.at[i]);
  sums->count = 0;
  for (size_t i = 0; i < discharge->sparks.count; i++) {
    const Spark *spark = &discharge->sparks.at[i];
    double share = discharge->conductor.charges.at[i] / highest;
    double weight = share > 0 && spark->room > 0 && spark->vigour > 1e-3
                        ? spark->vigour * pow(share, discharge->lightning->eta)
                        : 0;
    squares += weight * weight;
    array_push(sums, total += weight);
  }
  if (!(squares > 0)) return false;
  for (int left = 1 + (int)(0.06 * total * total / squares); left > 0 && !discharge->has_struck;
       left--) {
    double lot = random_unit(discharge->random) * total;
    uint32_t index = 0;
    while (index + 1 < sums->count && sums->at[index] <= lot) index++;
    sprout(discharge, index);
  }
  return true;
}

// The main channel, which strays a little from its line. It breaks where that leaves the area.
static void lay_channel(Discharge *discharge, const Shapes *along) {
  double link = discharge->lightning->link;
  Course course = {0};
  for (size_t i = 0; i < along->contours.count; i++) {
    course_measure(&course, along, &along->contours.at[i]);
    uint32_t previous = NONE;
    double stray = 0;
    for (int k = 0, links = (int)ceil(course.length / link);
         links && k <= links && discharge->sparks.count < MOST_SPARKS; k++) {
      Vec direction, on_line = course_point(&course, course.length * k / links, false, &direction);
      stray =
          k % links ? clamp(0.85 * stray + random_normal(discharge->random, 0.45), -1.5, 1.5) : 0;
      // Straying inside a sharp corner would cut the channel.
      Vec behind, ahead;
      course_point(&course, course.length * greater(0, k - 3) / links, false, &behind);
      course_point(&course, course.length * lesser(links, k + 3) / links, true, &ahead);
      stray *= pow(greater(0, lesser(vec_dot(behind, direction), vec_dot(direction, ahead))), 2);
      Vec at = vec_step(on_line, vec_right(direction), stray * link);
      if (!region_contains(discharge->graph->region, at)) at = on_line;
      bool inside = region_contains(discharge->graph->region, at);
      if (inside)
        add_spark(discharge, (Spark){at, previous, true, INFINITY,
                                     pow(lesser(1, lesser(k, links - k) / 40), 2)});
      previous = inside ? (uint32_t)discharge->sparks.count - 1 : NONE;
    }
  }
  array_free(&course.legs);
  discharge->most = (size_t)lesser(MOST_SPARKS, 5.0 * (double)discharge->sparks.count);
}

Sparks breakdown_grow(const CrackGraph *graph, const CrackSpec *spec,
                      const LightningSpec *lightning, Random *random) {
  Box bounds = graph->region->bounds;
  Discharge discharge = {.graph = graph,
                         .lightning = lightning,
                         .random = random,
                         .most = MOST_SPARKS,
                         .conductor = {.radius = (lightning->along ? 0.15 : 0.35) * lightning->link,
                                       .potential = HELD_AT,
                                       .is_held = lightning->toward != NULL,
                                       .extent = 2 * box_size(bounds) + 2 * lightning->link},
                         .journey = 0.42 * lesser(box_width(bounds), box_height(bounds))};
  if (lightning->toward && spec->starts.count)
    discharge.journey = greater(lightning->link, gap_to_target(&discharge, spec->starts.at[0]));
  if (lightning->along) lay_channel(&discharge, lightning->along);
  for (size_t i = 0; i < spec->starts.count && i < MOST_SPARKS; i++)
    add_spark(&discharge, (Spark){spec->starts.at[i], NONE, false, INFINITY, 1});
  Numbers sums = {0};
  while (discharge.sparks.count && discharge.sparks.count < discharge.most &&
         !discharge.has_struck && grow_some(&discharge, &sums))
    continue;
  array_free(&sums);
  conductor_free(&discharge.conductor);
  return discharge.sparks;
}
