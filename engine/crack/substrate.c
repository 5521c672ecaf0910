// Tips run until they meet a line. New ones start at random on the cracks so far, so busy places
// grow busier, until the cracks are long enough to cut the area into blocks of the wanted size.
#include "crack/substrate.h"

#include "crack/faces.h"
#include "geom/inside.h"
#include "geom/measure.h"

// The nearest that a crack starts to another, in sizes.
static const double CLEARANCE = 0.13;

typedef struct {
  Tip tip;
  double heading;
  double bend, bent; // Degrees for each size of length, and so far.
} Runner;

typedef struct {
  Web *web;
  const SubstrateSpec *substrate;
  Random random;
  double width;
  ARRAY(Runner) runners;
  double uncut; // The area that is still to be served.
} City;

static void add_runner(City *city, uint32_t node, uint32_t parent, double heading) {
  double generation = parent == NONE ? 0 : city->web->cracks.at[parent].generation + 1;
  Runner runner = {.tip = tip_at(node, parent, city->width * (0.3 + 0.7 * pow(0.62, generation))),
                   .heading = heading};
  if (random_chance(&city->random, per_place(city->substrate->curve, city->web->nodes.at[node]))) {
    runner.bend = random_sign(&city->random);
    runner.bend *= 1.5 * exp(random_between(&city->random, 0, 2));
  }
  array_push(&city->runners, runner);
}

static void add_root(City *city, Vec point) {
  uint32_t node = web_node_at(city->web, point);
  double heading = random_between(&city->random, 0, 360);
  add_runner(city, node, NONE, heading);
  Runner other = array_last(&city->runners);
  other.heading += 180;
  other.bend = -other.bend;
  array_push(&city->runners, other);
}

static void add_roots(City *city, const WebSpec *spec) {
  for (size_t i = 0; i < spec->starts.count; i++) add_root(city, spec->starts.at[i]);
  Strands strands = strands_new(city->web, city->web->wall_count);
  Shapes *pieces = strands_faces(&strands);
  for (uint32_t item = 0; item < shapes_count(pieces); item++) {
    Box box = item_bounds(pieces, item);
    Vec middle = inside_point(pieces, item);
    double area = item_signed_area(pieces, item), size = per_place(city->substrate->size, middle);
    city->uncut += area;
    if (spec->starts.count || area < size * size / 4) continue;
    for (int i = 0; i < (area > 100 * size * size ? 3 : 1); i++) {
      Vec point = {.x = random_between(&city->random, box.left, box.right)};
      point.y = random_between(&city->random, box.top, box.bottom);
      add_root(city, item_contains(pieces, item, point) ? point : vec_lerp(middle, point, 1e-6));
    }
  }
  object_drop(pieces);
  strands_free(&strands);
}

static bool try_branch(City *city) {
  Web *web = city->web;
  Random *random = &city->random;
  if (web->segments.count == web->wall_count) return false;
  uint32_t segment =
      (uint32_t)(web->wall_count + random_below(random, web->segments.count - web->wall_count));
  double along = random_unit(random),
         heading = vec_angle(web_segment_direction(web, segment)) + 90 * random_sign(random);
  Vec at = web_segment_point(web, segment, along);
  double room = CLEARANCE * per_place(city->substrate->size, at);
  Vec ahead = vec_step(at, vec_heading(heading), 1.2 * room);
  if (web_nearest(web, ahead, room).segment != NONE) return false;
  add_runner(city, web_node_on(web, segment, along), web->segments.at[segment].crack,
             heading + random_between(random, -1, 1));
  return true;
}

static bool run(City *city, Runner *runner) {
  Vec at = city->web->nodes.at[runner->tip.node];
  double size = per_place(city->substrate->size, at), share = runner->bend == 0 ? 0.5 : 0.25;
  bool goes_on = web_advance(city->web, &runner->tip,
                             vec_step(at, vec_heading(runner->heading), share * size));
  city->uncut -= vec_distance(at, city->web->nodes.at[runner->tip.node]) * size / 2;
  // A full circle would run beside its own start.
  if (fabs(runner->bent += runner->bend * share) < 250) runner->heading += runner->bend * share;
  return goes_on;
}

Web *substrate_grow(const WebSpec *spec, const SubstrateSpec *substrate) {
  City city = {.web = web_new(spec, substrate->size.constant, true),
               .substrate = substrate,
               .random = random_from(spec->seed),
               .width = spec->width};
  add_roots(&city, spec);
  while (city.runners.count && !city.web->truncated) {
    size_t kept = 0;
    for (size_t i = 0; i < city.runners.count; i++)
      if (run(&city, &city.runners.at[i])) city.runners.at[kept++] = city.runners.at[i];
    city.runners.count = kept;
    size_t wanted = 4 + city.web->cracks.count / 40;
    for (int failures = 0; city.uncut > 0 && city.runners.count < wanted && failures < 200;)
      failures = try_branch(&city) ? 0 : failures + 1;
  }
  array_free(&city.runners);
  web_finish(city.web);
  return city.web;
}
