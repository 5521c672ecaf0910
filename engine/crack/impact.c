// Radial cracks race out together and fork as they go. Then the wedges between them snap across:
// splinters, chains of chords in bands, and last the crushed centre.
//
// Lengths in this file are shares of the impact's size.
#include "crack/impact.h"

#include "crack/span.h"

// How far a radial may stray from its first heading, which keeps it within 4% of its chord.
static const double MOST_BEND = 15;

typedef struct {
  CrackGraph *graph;
  const ImpactSpec *impact;
  Random random;
  Vec center;
  double width;
  double lobes[3]; // The phases of the bands' distortion.
  Span span;
} Blow;

typedef struct {
  Tip tip;
  double heading, first_heading, curl;
  double strength, left;
} Ray;

typedef ARRAY(Ray) Rays;

static double between(Blow *blow, double low, double high) {
  return random_between(&blow->random, low, high);
}

static double reach_of(const Blow *blow, Vec point) {
  return vec_distance(point, blow->center) / blow->impact->size;
}

static Vec place_at(const Blow *blow, double reach, double angle) {
  return vec_step(blow->center, vec_heading(angle), reach * blow->impact->size);
}

static Ray ray_from(uint32_t node, uint32_t parent, double heading, double strength,
                    double length) {
  Ray ray = {tip_at(node, parent, 0), heading, heading, 0, strength, length};
  ray.tip.kind = IMPACT_RADIAL;
  return ray;
}

// Returns the step's length, or 0 when the ray has ended.
static double advance(Blow *blow, Ray *ray) {
  Random *random = &blow->random;
  Vec at = blow->graph->nodes.at[ray->tip.node];
  double reach = reach_of(blow, at), step = lesser(0.003 + 0.03 * reach, 0.012);
  ray->curl = 0.95 * ray->curl + random_normal(random, reach > 0.25 ? 0.06 : 0.01);
  ray->heading += ray->curl + random_normal(random, 0.45);
  if (random_chance(random, 0.035)) ray->heading += random_normal(random, 4.5);
  if (reach > 0)
    ray->heading += remainder(vec_angle(vec_sub(at, blow->center)) - ray->heading, 360) *
                    lesser(0.1, 0.45 * step / reach);
  ray->heading =
      clamp(ray->heading, ray->first_heading - MOST_BEND, ray->first_heading + MOST_BEND);
  ray->tip.width = blow->width * ray->strength * (0.55 + 0.45 * exp(-reach / 0.5));
  ray->left -= step;
  return crack_graph_advance(blow->graph, &ray->tip,
                             vec_step(at, vec_heading(ray->heading), step * blow->impact->size)) &&
                 ray->left > 0
             ? step
             : 0;
}

static void race(Blow *blow, Rays *rays) {
  double vigour = lesser(1.3, 0.3 + blow->impact->energy);
  while (rays->count) {
    size_t kept = 0, racing = rays->count;
    for (size_t i = 0; i < racing; i++) {
      Ray ray = rays->at[i];
      double step = advance(blow, &ray),
             reach = reach_of(blow, blow->graph->nodes.at[ray.tip.node]);
      if (step == 0) continue;
      rays->at[kept++] = ray;
      double rate = vigour * ray.strength * (11 * exp(-reach / 0.1) + 2.6 * exp(-reach / 0.6));
      if (!random_chance(&blow->random, rate * step) || ray.tip.crack == NONE) continue;
      double side = random_sign(&blow->random), turn = side * between(blow, 10, 26);
      array_push(rays, ray_from(ray.tip.node, ray.tip.crack, ray.heading + turn, 0.7 * ray.strength,
                                (0.12 + 0.4 * reach) * between(blow, 0.6, 1.5)));
    }
    memmove(rays->at + kept, rays->at + racing, (rays->count - racing) * sizeof(Ray));
    rays->count -= racing - kept;
  }
}

static void grow_radials(Blow *blow) {
  Numbers gaps = {0};
  double total = 0, angle = between(blow, 0, 360), energy = blow->impact->energy;
  for (uint32_t i = 0; i < blow->impact->rays; i++) {
    array_push(&gaps, clamp(exp(random_normal(&blow->random, 0.7)), 0.35, 2.2));
    total += gaps.at[i];
  }
  Rays rays = {0};
  uint32_t node = crack_graph_node_at(blow->graph, blow->center);
  for (size_t i = 0; i < gaps.count; i++) {
    bool is_long = random_chance(&blow->random, 0.05 + 0.9 * energy * energy) || i % 4 == 0;
    double length = is_long ? between(blow, 0.8, 2.2) * (0.4 + energy + 4 * pow(energy, 6))
                            : between(blow, 0.27, 0.65);
    array_push(&rays, ray_from(node, NONE, angle, is_long ? 1 : 0.62, length));
    angle += 360 * gaps.at[i] / total;
  }
  race(blow, &rays);
  array_free(&rays);
  array_free(&gaps);
}

// Lays a crack through a point, between the lines on either side if they are at most `longest`
// apart. It bulges to its left by a share of its length.
static bool bridge(Blow *blow, Vec point, double heading, double longest, double bulge,
                   double strength, uint8_t kind) {
  Vec way = vec_heading(heading);
  longest *= blow->impact->size;
  if (!region_contains(blow->graph->region, point)) return false;
  double ahead = crack_graph_cast(blow->graph, point, vec_step(point, way, longest)).distance;
  double behind = crack_graph_cast(blow->graph, point, vec_step(point, way, -longest)).distance;
  double length = ahead + behind;
  if (length > longest || length < 1e-4 * blow->impact->size) return false;
  span_clear(&blow->span);
  int pieces = bulge == 0 ? 1 : (int)clamp(length / blow->impact->size / 0.008, 1, 8);
  for (int i = 0; i <= pieces; i++) {
    double t = (double)i / pieces;
    span_add(&blow->span,
             vec_step(vec_step(point, way, t * length - behind), vec_right(way),
                      -4 * t * (1 - t) * bulge * length),
             blow->width * strength);
  }
  return span_lay(blow->graph, &blow->span, length / 4, kind);
}

// A chord that leaves clockwise from just past a radial. Returns the angle at which it ends.
static double chord(Blow *blow, double reach, double angle, double strength) {
  Vec from = place_at(blow, reach, angle);
  double longest = lesser(0.17, 0.02 + 0.7 * reach), size = blow->impact->size;
  double gap =
      crack_graph_cast(blow->graph, from, vec_step(from, vec_heading(angle + 90), longest * size))
          .distance;
  double sweep = atan2_degrees(gap, reach * size),
         heading = angle + 90 + sweep / 2 + random_normal(&blow->random, 11);
  double bulge = random_chance(&blow->random, 0.55) ? between(blow, 0.02, 0.09) : 0;
  if (!bridge(blow, from, heading, longest, bulge, strength, IMPACT_CROSSWISE) ||
      !blow->span.points.at)
    return angle + greater(2, sweep);
  return angle +
         remainder(vec_angle(vec_sub(array_last(&blow->span.points), blow->center)) - angle, 360);
}

static double band_reach(const Blow *blow, double reach, double angle) {
  for (int i = 0; i < 3; i++)
    reach *= 1 + 0.11 * vec_heading(angle * (i + 1 + (i == 2)) + blow->lobes[i] + 200 * reach).y;
  return reach;
}

static void grow_bands(Blow *blow) {
  uint32_t rings = blow->impact->rings;
  for (uint32_t ring = 0; ring < rings; ring++) {
    double outward = (ring + 1.0) / rings, band = 0.035 + 0.4 * pow(outward, 1.6);
    int chains = (int)((16 - 10 * outward * outward) * (0.45 + blow->impact->energy));
    for (int chain = 0; chain < chains; chain++) {
      double angle = between(blow, 0, 360), reach = band * (1 + random_normal(&blow->random, 0.09));
      double strength = between(blow, 0.55, 0.95);
      for (int left = (int)(between(blow, 5, 15) * (1 - 0.55 * outward)); left > 0; left--) {
        reach *= 1 + random_normal(&blow->random, 0.025);
        angle = chord(blow, band_reach(blow, reach, angle), angle, strength) + 0.8;
      }
    }
  }
}

// Cracks through random points, `tilt` degrees or so off a heading that is `turn` from outward.
typedef struct {
  double count, mean_reach, farthest;
  double turn, least_tilt, most_tilt;
  double longest, strength;
} Scatter;

static void scatter_cracks(Blow *blow, Scatter scatter) {
  int count = (int)(scatter.count * (0.1 + 1.5 * blow->impact->energy));
  for (int i = 0; i < count && !blow->graph->truncated; i++) {
    double angle = between(blow, 0, 360),
           reach = 0.004 - scatter.mean_reach * log(1 - random_unit(&blow->random));
    double side = random_sign(&blow->random),
           tilt = side * between(blow, scatter.least_tilt, scatter.most_tilt);
    double strength = scatter.strength * between(blow, 0.6, 1.2);
    if (reach > scatter.farthest) continue;
    bridge(blow, place_at(blow, band_reach(blow, reach, angle), angle), angle + scatter.turn + tilt,
           lesser(scatter.longest, 0.015 + reach), scatter.turn == 0 ? 0 : 0.03, strength,
           scatter.turn == 0 ? IMPACT_RADIAL : IMPACT_CROSSWISE);
  }
}

CrackGraph *impact_grow(const CrackSpec *spec, const ImpactSpec *impact) {
  static const Scatter SPLINTERS = {130, 0.17, 0.4, 0, 14, 40, 0.22, 0.6},
                       LOOSE_CHORDS = {300, 0.11, 0.5, 90, 0, 35, 0.1, 0.55},
                       INFILL = {260, 0.08, 0.3, 0, 0, 16, 0.12, 0.35},
                       CRUSH = {900, 0.042, 0.2, 90, 0, 65, 0.025, 0.45};
  Blow blow = {.graph = crack_graph_new(spec, impact->size * 0.012, true),
               .impact = impact,
               .random = random_from(spec->seed),
               .width = spec->width};
  for (size_t i = 0; i < spec->starts.count && !blow.graph->truncated; i++) {
    blow.center = spec->starts.at[i];
    for (size_t k = 0; k < COUNT_OF(blow.lobes); k++) blow.lobes[k] = between(&blow, 0, 360);
    grow_radials(&blow);
    scatter_cracks(&blow, SPLINTERS);
    if (impact->rings == 0) continue;
    grow_bands(&blow);
    scatter_cracks(&blow, LOOSE_CHORDS);
    scatter_cracks(&blow, INFILL);
    scatter_cracks(&blow, CRUSH);
  }
  span_free(&blow.span);
  crack_graph_finish(blow.graph);
  return blow.graph;
}
