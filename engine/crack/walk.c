#include "crack/walk.h"

#include "geom/measure.h"

enum {
  PARTING_STEPS = 4, // For this many steps, a branch and its parent do not stop each other.
  CROWDED =
      96, // No branch starts in a square with this many segments, which bounds the cost of a step.
};

static const double BRANCH_WIDTH = 0.62, LEAST_ANGLE = 1;

typedef struct {
  Tip tip;
  double heading, length;
  uint32_t steps;
} Walker;

typedef ARRAY(Walker) Walkers;

static bool is_parting(const CrackGraph *graph, const Tip *tip, uint32_t other) {
  if (other == NONE) return false;
  if (other == tip->parent)
    return tip->crack == NONE || graph->cracks.at[tip->crack].segment_count < PARTING_STEPS;
  const Crack *crack = &graph->cracks.at[other];
  return tip->crack != NONE && crack->parent == tip->crack && crack->segment_count <= PARTING_STEPS;
}

// A heading along the segment that was in the way, leaning a little to the walker's side of it.
static double heading_beside(const CrackGraph *graph, const Walker *walker, Hit hit) {
  Vec along = crack_graph_segment_direction(graph, hit.segment);
  if (vec_dot(along, vec_heading(walker->heading)) < 0) along = vec_scale(along, -1);
  Vec aside = vec_sub(graph->nodes.at[walker->tip.node],
                      crack_graph_segment_point(graph, hit.segment, 0.5));
  return vec_angle(along) + (vec_cross(along, aside) < 0 ? -LEAST_ANGLE : LEAST_ANGLE);
}

static bool take_step(CrackGraph *graph, Walker *walker, double length) {
  Vec from = graph->nodes.at[walker->tip.node];
  for (int tries = 0;; tries++) {
    Vec to = vec_step(from, vec_heading(walker->heading), length);
    Hit hit = crack_graph_cast(graph, from, to);
    if (hit.segment == NONE || tries == 2 ||
        !is_parting(graph, &walker->tip, graph->segments.at[hit.segment].crack))
      return crack_graph_advance_to(graph, &walker->tip, to, hit) && walker->tip.crack != NONE;
    walker->heading = heading_beside(graph, walker, hit);
  }
}

static WalkerView view_of(const CrackGraph *graph, const Walker *walker) {
  uint32_t parent = walker->tip.parent;
  return (WalkerView){graph->nodes.at[walker->tip.node], walker->heading, walker->length,
                      parent == NONE ? 0 : graph->cracks.at[parent].generation + 1, walker->steps};
}

static double fanned(const WalkSpec *walk, uint32_t tip) {
  if (isnan(walk->spread)) return 360.0 * tip / walk->count;
  return walk->count > 1 ? walk->spread * (tip / (walk->count - 1.0) - 0.5) : 0;
}

static double roll_turn(const WalkSpec *walk, Random *random, Vec at, double heading) {
  double wanted = walk->steer ? field_at(walk->steer, at) : NAN;
  double steering =
      isnan(wanted) ? 0 : clamp(per_place(walk->pull, at), 0, 1) * remainder(wanted - heading, 360);
  return steering + per_place(walk->turn, at) * random_between(random, -1, 1);
}

static bool roll_branch(const WalkSpec *walk, Random *random, Vec at, double length) {
  bool branches = walk->dice ? dice_pass(walk->dice, random)
                             : random_chance(random, per_place(walk->chance, at));
  double rate = per_place(walk->rate, at);
  return (rate > 0 && random_chance(random, rate * length)) || branches;
}

// Moves one walker and lists what goes on to the next round.
static void take_turn(CrackGraph *graph, const WalkSpec *walk, Random *random, Walker walker,
                      Decision decision, Walkers *next) {
  uint32_t previous = walker.tip.node;
  Vec at = graph->nodes.at[previous];
  double turn = roll_turn(walk, random, at, walker.heading);
  walker.heading += isnan(decision.turn) ? turn : decision.turn;
  double length =
      random_between(random, per_place(walk->shortest_step, at), per_place(walk->longest_step, at));
  if (length > COORDINATE_LIMIT) length = COORDINATE_LIMIT; // A field's values have no limit.
  if (decision.stops || !(length > 0) || !take_step(graph, &walker, length)) return;
  walker.length += length;
  walker.steps++;
  array_push(next, walker);

  bool branches = roll_branch(walk, random, at, length);
  if (!isnan(decision.chance)) branches = decision.chance > 0;
  if (!branches || (walk->avoid && grid_crowding(&graph->grid, at, CROWDED) == CROWDED)) return;
  double fork = random_sign(random) * per_place(walk->fork, at);
  array_push(next,
             (Walker){.tip = tip_at(previous, walker.tip.crack, walker.tip.width * BRANCH_WIDTH),
                      .heading = walker.heading + (isnan(decision.fork) ? fork : decision.fork)});
}

CrackGraph *walk_grow(const CrackSpec *spec, const WalkSpec *walk) {
  double typical = walk->longest_step.constant;
  // A field may be near 0 in most places and long in the rest.
  if (walk->longest_step.field)
    typical =
        lesser(greater(typical, 1e-4 * box_size(shapes_bounds(spec->within))), COORDINATE_LIMIT);
  CrackGraph *graph = crack_graph_new(spec, 2 * typical, walk->avoid);
  Random random = random_from(spec->seed);
  Walkers walkers = {0}, next = {0};
  for (size_t i = 0; i < spec->starts.count; i++) {
    uint32_t node = crack_graph_node_at(graph, spec->starts.at[i]);
    double heading = isnan(walk->heading) ? random_between(&random, 0, 360) : walk->heading;
    for (uint32_t k = 0; k < walk->count; k++)
      array_push(&walkers, (Walker){.tip = tip_at(node, NONE, spec->width),
                                    .heading = heading + fanned(walk, k)});
  }
  for (uint32_t round = 0; round < walk->steps && walkers.count && !graph->truncated; round++) {
    next.count = 0;
    for (size_t i = 0; i < walkers.count && !graph->truncated; i++) {
      Decision decision = {NAN, NAN, NAN, false};
      WalkerView view = view_of(graph, &walkers.at[i]);
      if (walk->decide && !walk->decide(walk->context, &view, &decision)) {
        next.count = 0;
        break;
      }
      take_turn(graph, walk, &random, walkers.at[i], decision, &next);
    }
    SWAP(walkers, next);
  }
  array_free(&walkers);
  array_free(&next);
  crack_graph_finish(graph);
  return graph;
}
