// In each round every plate that is still too large gets one crack. It starts near the middle and
// runs both ways, wandering at first and then turning to meet the plate's edge squarely.
#include "crack/mud.h"

#include "base/threads.h"
#include "crack/faces.h"
#include "crack/shrink.h"
#include "crack/span.h"
#include "geom/inside.h"
#include "geom/measure.h"

enum { TRIES = 8, MOST_ROUNDS = 200 };

// A plate splits when it is wider than this many sizes. Its pieces are then one size on average.
static const double SPLITS_ABOVE = 1.36;
// Each plate's own limit is drawn between these shares of that.
static const double LOWEST_LIMIT = 0.76, HIGHEST_LIMIT = 1.24;
// Areas, in squared sizes: the least that can split, that can fork into three, that earns another
// round, and that counts as one of the first plates.
static const double SPLITTING_AREA = 0.4, FORKING_AREA = 2.4, LARGE_AREA = 5, FIRST_AREA = 60;
// A crack has its full width in a plate this many sizes across. Below, it narrows by this power.
static const double FULL_WIDTH_SPAN = 5, WIDTH_POWER = 0.72;
// A long plate splits sooner, by its elongation to this power, and does not fork.
static const double ELONGATION_POWER = 0.2, MOST_ELONGATION = 6, FORKING_ELONGATION = 1.45;
// A crack's steps for each size, and the share of its curl that is left after one.
static const double STEPS_PER_SIZE = 9, CURL_KEPT = 0.93;
// At full roughness: the chance of a kink at each step, and the deviations, in degrees, of a kink
// and of each step's own jitter.
static const double KINK_CHANCE = 0.16, KINK_DEGREES = 16, JITTER_DEGREES = 15;
// The share of its error that a step corrects: toward the first heading, the grain and the edge.
static const double PULL_STRAIGHT = 0.02, PULL_TO_GRAIN = 0.3, PULL_TO_EDGE = 0.6;
// How far from halves a crack may divide a plate, and how far apart its ends must lie as a share
// of its arms' chords. The last tries are lenient.
static const double MOST_IMBALANCE = 0.21, LENIENT_IMBALANCE = 0.48;
static const double LEAST_SPREAD = 0.68, LENIENT_SPREAD = 0.3;

typedef struct {
  const Shapes *all;
  uint32_t item;
  double area, size, roughness;
  Vec middle;
  double across;     // The heading for a crack.
  double age;        // From 0 to 1: how wide its crack will be.
  double elongation; // Its length over its breadth.
  bool follows_grain, should_split;
} Plate;

typedef struct {
  CrackGraph *graph;
  const MudSpec *mud;
  double width;
  Random random;
  Span arms[3], whole;
  Plate *plates; // Of this round.
} Drying;

// The nearest point of the plate's edge.
static Vec nearest_edge(const Plate *plate, Vec point) {
  Vec nearest = point;
  double least = INFINITY;
  FOR_CONTOURS (ring, plate->all, plate->item) {
    const Vec *points = contour_points(plate->all, ring);
    for (uint32_t i = 0, before = ring->count - 1; i < ring->count; before = i++) {
      if (box_squared_gap(box_between(points[before], points[i]), point) >= least) continue;
      Vec foot =
          vec_lerp(points[before], points[i], segment_project(points[before], points[i], point));
      double gap = box_squared_gap(box_at(foot), point);
      if (gap < least) nearest = foot;
      least = lesser(least, gap);
    }
  }
  return nearest;
}

// The variances of the plate's area along x and y, and their covariance, with x along `axis`.
static void second_moments(const Plate *plate, Vec axis, double *xx, double *yy, double *xy) {
  *xx = *yy = *xy = 0;
  FOR_CONTOURS (ring, plate->all, plate->item) {
    const Vec *points = contour_points(plate->all, ring);
    for (uint32_t i = 0, before = ring->count - 1; i < ring->count; before = i++) {
      Vec a = vec_turn(vec_sub(points[before], plate->middle), (Vec){axis.x, -axis.y});
      Vec b = vec_turn(vec_sub(points[i], plate->middle), (Vec){axis.x, -axis.y});
      double weight = vec_cross(a, b) / plate->area / 12;
      *xx += weight * (a.x * a.x + a.x * b.x + b.x * b.x);
      *yy += weight * (a.y * a.y + a.y * b.y + b.y * b.y);
      *xy += weight * (a.x * a.y + b.x * b.y + (a.x * b.y + b.x * a.y) / 2);
    }
  }
}

// A field may ask for small plates at one end of a large one.
static double size_for(const MudSpec *mud, const Plate *plate) {
  const Contour *ring = &plate->all->contours.at[shapes_first_contour(plate->all, plate->item)];
  double size = per_place(mud->size, plate->middle), least = size;
  for (uint32_t i = 0; mud->size.field && i < 6; i++)
    least = lesser(
        least,
        per_place(mud->size,
                  vec_lerp(plate->middle,
                           contour_points(plate->all, ring)[(size_t)i * ring->count / 6], 0.7)));
  return sqrt(size * least);
}

// Fills in the plate, and says whether it should split.
static bool assess(const Drying *drying, Plate *plate) {
  const MudSpec *mud = drying->mud;
  plate->area = item_signed_area(plate->all, plate->item);
  plate->middle = items_centroid(plate->all, plate->item, plate->item + 1);
  plate->size = size_for(mud, plate);
  if (plate->area < SPLITTING_AREA * plate->size * plate->size) return false;
  // The random limit is seeded by the area, so that it is the same in every round.
  Random own = random_from((uint64_t)(1e6 * log(plate->area / plate->size / plate->size + 1)));
  double limit = SPLITS_ABOVE * plate->size * random_between(&own, LOWEST_LIMIT, HIGHEST_LIMIT), xx,
         yy, xy;
  double grain = mud->stretch > 1 ? per_place(mud->grain, plate->middle) : 0;
  second_moments(plate, vec_heading(grain), &xx, &yy, &xy);
  plate->age = lesser(1, pow(sqrt(plate->area) / (FULL_WIDTH_SPAN * plate->size), WIDTH_POWER));
  plate->roughness = clamp(per_place(mud->roughness, plate->middle), 0, 1);
  if (mud->stretch > 1) {
    plate->follows_grain =
        12 * yy * mud->stretch > 1.2 * limit * limit && yy * pow(mud->stretch, 3) > xx;
    plate->across = grain + (plate->follows_grain ? 0 : 90);
    plate->elongation = INFINITY;
    return plate->follows_grain || 12 * xx / mud->stretch > limit * limit;
  }
  double spread = vec_length((Vec){xx - yy, 2 * xy});
  plate->elongation = sqrt((xx + yy + spread) / greater(xx + yy - spread, 1e-6 * spread));
  plate->across = atan2_degrees(2 * xy, xx - yy) / 2 + 90;
  return sqrt(plate->area) * pow(lesser(plate->elongation, MOST_ELONGATION), ELONGATION_POWER) >
         1.08 * limit;
}

static double width_at(const Drying *drying, const Plate *plate, double size, double swell) {
  return drying->width * lesser(1, size / drying->mud->largest) * plate->age *
         (1 - 0.45 * plate->roughness * (0.5 + 0.5 * sin(swell)));
}

// Plans a crack from a point to the plate's edge.
static bool plan_arm(Drying *drying, const Plate *plate, Vec at, double heading, Span *arm) {
  Random *random = &drying->random;
  double rough = plate->roughness, first = heading, curl = random_normal(random, 0.25), clear = 0,
         swell = 0;
  double swelling = random_between(random, 0.25, 0.6);
  span_clear(arm);
  while (arm->points.count < drying->graph->budget) {
    double size = lesser(per_place(drying->mud->size, at), sqrt(plate->area)),
           step = size / STEPS_PER_SIZE;
    double edge_reach = lesser(sqrt(plate->area) / 3, 0.6 * size) / drying->mud->stretch;
    span_add(arm, at, width_at(drying, plate, size, swell += swelling));
    curl = CURL_KEPT * curl + random_normal(random, 0.07 + 0.75 * rough) / drying->mud->stretch;
    heading += curl + (first - heading) * PULL_STRAIGHT;
    if (random_chance(random, KINK_CHANCE * rough))
      heading += random_normal(random, KINK_DEGREES) / drying->mud->stretch;
    if (plate->follows_grain)
      heading += PULL_TO_GRAIN * remainder(per_place(drying->mud->grain, at) - heading, 180);
    double jitter = random_normal(random, JITTER_DEGREES * rough) / sqrt(drying->mud->stretch);
    if ((clear -= step) < edge_reach + step) {
      Vec edge = nearest_edge(plate, at), toward = vec_sub(edge, at);
      double turn = remainder(vec_angle(toward) - heading, 360);
      clear = vec_length(toward);
      if (clear < 1.5 * step && (fabs(turn) < 100 || clear < 0.01 * step)) {
        span_add(arm, edge, array_last(&arm->widths));
        return clear > 0;
      }
      step =
          lesser(step, 0.9 * clear); // With an edge close behind, there may be one as close ahead.
      if (fabs(turn) < 75)
        heading += turn * clamp(1.15 * (1 - clear / edge_reach), 0, 1) * PULL_TO_EDGE;
    }
    at = vec_step(at, vec_heading(heading + jitter), step);
  }
  return false;
}

// The share of the plate that lies to the right of the line from a to b.
static double share_beside(const Plate *plate, Vec a, Vec b) {
  Vec back = vec_unit((Vec){b.x - a.x, a.y - b.y});
  double area = 0;
  FOR_CONTOURS (ring, plate->all, plate->item) {
    const Vec *points = contour_points(plate->all, ring);
    for (uint32_t i = 0, before = ring->count - 1; i < ring->count; before = i++) {
      Vec p = vec_turn(vec_sub(points[before], a), back), q = vec_turn(vec_sub(points[i], a), back);
      if (p.y <= 0 && q.y <= 0) continue;
      Vec crossing = vec_lerp(p, q, p.y == q.y ? 0 : p.y / (p.y - q.y));
      area += vec_cross(p.y < 0 ? crossing : p, q.y < 0 ? crossing : q) / 2;
    }
  }
  return area / plate->area;
}

static double arm_chord(const Span *arm) {
  return vec_distance(arm->points.at[0], array_last(&arm->points));
}

// Whether the planned arms leave no small piece, and end well apart.
static bool divides_well(const Drying *drying, const Plate *plate, int arms, bool lenient) {
  // A crack from a hole to the outline cuts nothing off, but the next one will.
  if (lenient && shapes_contour_count(plate->all, plate->item) > 1) return true;
  for (int i = 0; i < arms; i++) {
    const Span *arm = &drying->arms[i], *next = &drying->arms[(i + 1) % arms];
    if (vec_distance(array_last(&arm->points), array_last(&next->points)) <
        (lenient ? LENIENT_SPREAD : LEAST_SPREAD) * (arm_chord(arm) + arm_chord(next)))
      return false;
    if (arms == 3 && arm_chord(arm) < 0.3 * sqrt(plate->area)) return false;
  }
  return arms == 3 || fabs(share_beside(plate, array_last(&drying->arms[0].points),
                                        array_last(&drying->arms[1].points)) -
                           0.5) < (lenient ? LENIENT_IMBALANCE : MOST_IMBALANCE);
}

static bool lay_arms(Drying *drying, const Plate *plate, int arms) {
  Span *whole = &drying->whole, *first = &drying->arms[0], *second = &drying->arms[1];
  span_clear(whole);
  for (size_t i = first->points.count; i-- > 1;)
    span_add(whole, first->points.at[i], first->widths.at[i]);
  for (size_t i = 0; i < second->points.count; i++)
    span_add(whole, second->points.at[i], second->widths.at[i]);
  if (!span_lay(drying->graph, whole, plate->size / 4, 0)) return false;
  if (arms == 3) span_lay(drying->graph, &drying->arms[2], plate->size / 4, 0);
  return true;
}

static bool split(Drying *drying, const Plate *plate) {
  Random *random = &drying->random;
  double breadth = sqrt(plate->area / lesser(plate->elongation, 2 * drying->mud->stretch));
  for (int try = 0; try < TRIES; try++) {
    Vec start = vec_step(plate->middle, vec_heading(plate->across + 90),
                         random_normal(random, 0.14 * breadth));
    if (!item_contains(plate->all, plate->item, start))
      start = inside_point(plate->all, plate->item);
    bool forks = random_chance(random, plate->roughness) &&
                 plate->elongation < FORKING_ELONGATION &&
                 plate->area > FORKING_AREA * plate->size * plate->size && try < TRIES / 2;
    double heading =
        plate->across +
        random_normal(random,
                      forks ? 60 : (9 + 12 * plate->roughness + 4 * try) / drying->mud->stretch);
    // The first cracks would otherwise run square to a square frame.
    if (plate->area > FIRST_AREA * plate->size * plate->size && drying->mud->stretch == 1)
      heading += random_between(random, -40, 40);
    int arms = forks ? 3 : 2;
    bool planned = true;
    for (int i = 0; i < arms && planned; i++)
      planned = plan_arm(drying, plate, start, heading + 360.0 * i / arms, &drying->arms[i]);
    if (planned && divides_well(drying, plate, arms, try >= TRIES - 2) &&
        lay_arms(drying, plate, arms))
      return true;
  }
  return false;
}

static void assess_plates(void *context, size_t first, size_t end) {
  const Drying *drying = context;
  for (Plate *plate = drying->plates + first; plate < drying->plates + end; plate++)
    plate->should_split = assess(drying, plate);
}

static bool split_plates(Drying *drying) {
  Strands strands = strands_new(drying->graph, drying->graph->segments.count);
  Shapes *plates = strands_faces(&strands);
  strands_free(&strands);
  drying->plates = NEW(Plate, shapes_count(plates));
  for (uint32_t item = 0; item < shapes_count(plates); item++)
    drying->plates[item] = (Plate){.all = plates, .item = item};
  threads_for_chunks(shapes_count(plates), 128, assess_plates, drying);
  size_t splits = 0;
  bool any_large = false;
  for (uint32_t item = 0; item < shapes_count(plates) && !drying->graph->truncated; item++) {
    const Plate *plate = &drying->plates[item];
    if (!plate->should_split || !split(drying, plate)) continue;
    splits++;
    any_large |= plate->area > LARGE_AREA * plate->size * plate->size;
  }
  // A round visits every plate, so it is not repeated for a few small ones.
  bool goes_on = any_large || splits > shapes_count(plates) / 20;
  memory_free(drying->plates);
  object_drop(plates);
  return goes_on;
}

CrackGraph *mud_grow(const CrackSpec *spec, const MudSpec *mud) {
  Drying drying = {.graph = crack_graph_new(spec, mud->size.constant / 3, true),
                   .mud = mud,
                   .width = spec->width,
                   .random = random_from(spec->seed)};
  for (int round = 0; round < MOST_ROUNDS && !drying.graph->truncated && split_plates(&drying);
       round++)
    continue;
  for (size_t i = 0; i < COUNT_OF(drying.arms); i++) span_free(&drying.arms[i]);
  span_free(&drying.whole);
  crack_graph_finish(drying.graph);
  if (!mud->roughness.field && mud->roughness.constant == 0) return drying.graph;
  CrackGraph *shrunk = shrink_plates(drying.graph, spec, mud, &drying.random);
  object_drop(drying.graph);
  return shrunk;
}
