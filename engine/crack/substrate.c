// Tips run until they meet a line. New ones start at random on the cracks so far, so busy places
// grow busier, until the cracks are long enough to cut the area into blocks of the wanted size.
#include "crack/substrate.h"

#include "base/sort.h"
#include "crack/faces.h"
#include "geom/inside.h"
#include "geom/measure.h"

// The nearest that a crack starts to another, in sizes.
static const double CLEARANCE = 0.13;

// This many cracks grow at once. Later ones are short, and grow one at a time.
enum { EARLY_CRACKS = 3000 };

typedef struct {
  Tip tip;
  Vec direction;
  double bend, bent; // Degrees for each size of length, and so far.
} Runner;

typedef struct {
  CrackGraph *graph;
  const SubstrateSpec *substrate;
  Random random;
  double width;
  ARRAY(Runner) runners;
  double uncut;      // The area that is still to be served.
  double cut_by_try; // How much of it each try has lately served.
} City;

static void add_runner(City *city, uint32_t node, uint32_t parent, Vec direction) {
  double generation = parent == NONE ? 0 : city->graph->cracks.at[parent].generation + 1;
  Runner runner = {
      .tip = tip_at(node, parent, city->width * (0.3 + 0.7 / (1 + 0.45 * generation * generation))),
      .direction = direction};
  if (random_chance(&city->random,
                    per_place(city->substrate->curve, city->graph->nodes.at[node]))) {
    runner.bend = random_sign(&city->random);
    runner.bend *= 1.5 * exp(random_between(&city->random, 0, 2));
  }
  array_push(&city->runners, runner);
}

static void add_root(City *city, Vec point) {
  uint32_t node = crack_graph_node_at(city->graph, point);
  double heading = random_between(&city->random, 0, 360);
  add_runner(city, node, NONE, vec_heading(heading));
  Runner other = array_last(&city->runners);
  other.direction = vec_scale(other.direction, -1);
  other.bend = -other.bend;
  array_push(&city->runners, other);
}

static void add_roots(City *city, const CrackSpec *spec) {
  for (size_t i = 0; i < spec->starts.count; i++) add_root(city, spec->starts.at[i]);
  Strands strands = strands_new(city->graph, city->graph->wall_count);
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

static uint32_t random_segment(City *city) {
  const CrackGraph *graph = city->graph;
  return (uint32_t)(graph->wall_count +
                    random_below(&city->random, graph->segments.count - graph->wall_count));
}

static bool try_branch(City *city, uint32_t segment) {
  CrackGraph *graph = city->graph;
  Random *random = &city->random;
  double along = random_unit(random);
  Vec out =
      vec_scale(vec_right(crack_graph_segment_direction(graph, segment)), random_sign(random));
  Vec at = crack_graph_segment_point(graph, segment, along);
  double room = CLEARANCE * per_place(city->substrate->size, at);
  Vec ahead = vec_step(at, out, 1.2 * room);
  if (crack_graph_is_near(graph, ahead, room)) return false;
  add_runner(city, crack_graph_node_on(graph, segment, along), graph->segments.at[segment].crack,
             vec_unit(vec_step(out, vec_right(out), random_between(random, -0.017, 0.017))));
  return true;
}

static bool run(City *city, Runner *runner) {
  Vec at = city->graph->nodes.at[runner->tip.node];
  double size = per_place(city->substrate->size, at), share = runner->bend == 0 ? 0.5 : 0.25;
  bool goes_on =
      crack_graph_advance(city->graph, &runner->tip, vec_step(at, runner->direction, share * size));
  city->uncut -= vec_distance(at, city->graph->nodes.at[runner->tip.node]) * size / 2;
  // A full circle would run beside its own start.
  if (runner->bend != 0 && fabs(runner->bent += runner->bend * share) < 250)
    runner->direction = vec_turn(runner->direction, vec_heading(runner->bend * share));
  return goes_on;
}

// Prefetches for the coming tries: first a segment, and later what that segment refers to.
static inline __attribute__((always_inline)) void fetch_ahead(const CrackGraph *graph,
                                                              uint32_t soon, uint32_t later) {
  const Segment *segment = &graph->segments.at[soon];
  __builtin_prefetch(&graph->segments.at[later]);
  __builtin_prefetch(&graph->nodes.at[segment->from]);
  __builtin_prefetch(&graph->nodes.at[segment->to]);
  __builtin_prefetch(&graph->cracks.at[segment->crack]);
}

// A batch is taken in order of place, so that a large graph is not read from all over memory.
static bool fill_in(City *city) {
  const CrackGraph *graph = city->graph;
  size_t before = graph->cracks.count, count = before / 2;
  uint32_t *segments = NEW(uint32_t, count);
  uint64_t *places = NEW(uint64_t, count);
  // The batch must not overshoot, or it would stop with only the top of the area done.
  count = (size_t)lesser((double)count, 100 + city->uncut / city->cut_by_try);
  for (size_t i = 0; i < count; i++) {
    Vec at = vec_scale(
        vec_sub(graph->nodes.at[graph->segments.at[segments[i] = random_segment(city)].from],
                (Vec){graph->region->bounds.left, graph->region->bounds.top}),
        0.125 / graph->grid.pitch);
    places[i] = (uint64_t)clamp(at.y, 0, 65535) << 16 | (uint64_t)clamp(at.x, 0, 65535);
  }
  uint32_t *batch = sort_order(places, count);
  double uncut = city->uncut;
  for (size_t i = 0; i < count; i++) batch[i] = segments[batch[i]];
  for (size_t i = 0; i < count && !graph->truncated; i++, city->runners.count = 0) {
    if (i + 4 < count) fetch_ahead(graph, batch[i + 2], batch[i + 4]);
    if (try_branch(city, batch[i]))
      while (run(city, city->runners.at)) continue;
  }
  city->cut_by_try = (uncut - city->uncut) / (double)count;
  memory_free(batch);
  memory_free(places);
  memory_free(segments);
  return graph->cracks.count > before + count / 100;
}

CrackGraph *substrate_grow(const CrackSpec *spec, const SubstrateSpec *substrate) {
  City city = {.graph = crack_graph_new(spec, 0.7 * substrate->size.constant, true),
               .substrate = substrate,
               .random = random_from(spec->seed),
               .width = spec->width,
               .cut_by_try = substrate->size.constant * substrate->size.constant};
  add_roots(&city, spec);
  while (city.runners.count && !city.graph->truncated) {
    size_t kept = 0;
    for (size_t i = 0; i < city.runners.count; i++)
      if (run(&city, &city.runners.at[i])) city.runners.at[kept++] = city.runners.at[i];
    city.runners.count = kept;
    size_t cracks = city.graph->cracks.count,
           wanted = cracks && cracks < EARLY_CRACKS ? 4 + cracks / 40 : 0;
    for (int failures = 0; city.uncut > 0 && city.runners.count < wanted && failures < 200;)
      failures = try_branch(&city, random_segment(&city)) ? 0 : failures + 1;
  }
  while (city.graph->cracks.count >= EARLY_CRACKS && city.uncut > 0 && !city.graph->truncated &&
         fill_in(&city))
    continue;
  array_free(&city.runners);
  crack_graph_finish(city.graph);
  return city.graph;
}
