// Jobard and Lefer's method: each line offers starts on either side of itself, and a line ends
// where it comes too near another. A sweep over a grid starts each island. Long lines go in
// first, or slowly converging ones would be stitched together from short pieces. Short ones go in
// last, and only where a wide gap is left, such as a corner.
#include "field/flow.h"

#include "base/random.h"
#include "base/threads.h"
#include "field/survey.h"
#include "geom/buckets.h"

// A long line crosses many squares, so the sweep for those tries one in LONG_SWEEP.
enum { LONG_SWEEP = 19, STEPS_PER_SPACING = 4, OWN_STEPS = 10, MOST_POINTS = 20000000 };
enum { STARTS = 1 << 14 };

// In spacings. With points this far apart, the edges between them are a whole spacing apart.
static const double POINT_GAP = 1.016, USUAL_SHORTEST = 3, LONG = 20, WIDE_GAP = 1.5;

// The nearest keeps parallel lines tight. The others leave room where lines converge.
static const double OFFERS[] = {1.02, 1.3, 1.7};

typedef struct {
  Vec at;
  int32_t step; // From its line's start, and negative behind it.
} Vertex;

typedef enum { LONG_LINES, USUAL_LINES, SHORT_LINES } Pass;

typedef struct {
  const FlowSpec *spec;
  Buckets buckets;
  ARRAY(Vertex) vertices;
  size_t first; // Of the line being traced.
  Shapes *lines;
  double least; // A smaller spacing counts as this.
  bool has_collapsed;
  Pass pass;
  uint32_t blocker; // See has_room.
} Flow;

static double usable(const Flow *flow, double spacing) {
  return spacing > 0 && spacing < INFINITY ? greater(spacing, flow->least) : NAN;
}

static double spacing_at(Flow *flow, Vec at) {
  double spacing = field_at(flow->spec->spacing, at);
  flow->has_collapsed |= spacing <= 0 && region_contains(flow->spec->within, at);
  return usable(flow, spacing);
}

// NaN where there is none.
static Vec direction_at(const Flow *flow, Vec at) {
  double heading = isfinite(at.x) ? field_at(flow->spec->heading, at) : NAN;
  return isfinite(heading) ? vec_heading(heading) : (Vec){NAN, NAN};
}

static bool is_in_the_way(const Flow *flow, uint32_t index, Vertex vertex, double gap) {
  const Vertex *other = &flow->vertices.at[index];
  Vec apart = vec_sub(other->at, vertex.at);
  // No branches, since they would be mispredicted.
  return (vec_dot(apart, apart) < gap * gap) &
         ((index < flow->first) | (abs(other->step - vertex.step) > OWN_STEPS));
}

// `blocker` is the vertex that was last in the way. It often is again, which saves the search.
static bool has_room(const Flow *flow, Vertex vertex, double gap, uint32_t *blocker) {
  if (isnan(gap) || !box_holds(flow->spec->within->bounds, box_at(vertex.at))) return false;
  if (*blocker < flow->vertices.count && is_in_the_way(flow, *blocker, vertex, gap)) return false;
  BucketSearch search = buckets_search(&flow->buckets, box_grown(box_at(vertex.at), gap));
  for (uint32_t i; (i = buckets_next(&search)) != NONE;) {
    if (!is_in_the_way(flow, i, vertex, gap)) continue;
    *blocker = i;
    return false;
  }
  return true;
}

// `stride` is the length of the edge that leads there, which must stay inside too.
static bool add_vertex(Flow *flow, Vertex vertex, double spacing, double stride) {
  if (!has_room(flow, vertex, POINT_GAP * spacing, &flow->blocker) ||
      !region_contains(flow->spec->within, vertex.at) ||
      region_is_near(flow->spec->within, vertex.at,
                     greater(stride, spacing / STEPS_PER_SPACING) / 2))
    return false;
  buckets_add(&flow->buckets, box_at(vertex.at), (uint32_t)flow->vertices.count);
  array_push(&flow->vertices, vertex);
  return true;
}

// By the midpoint method, forward for a `way` of 1. The last step's direction finds the midpoint,
// which halves the sampling. Returns the length that it added.
static double trace(Flow *flow, int way, double room) {
  Vertex tip = flow->vertices.at[flow->first];
  Vec direction = direction_at(flow, tip.at), last = direction;
  double length = 0, spacing = spacing_at(flow, tip.at);
  while (length < room * (1 - 1e-9) && flow->vertices.count < MOST_POINTS) {
    double stride = lesser(spacing / STEPS_PER_SPACING, room - length);
    direction = direction_at(flow, vec_step(tip.at, direction, way * stride / 2));
    if (!(vec_dot(direction, last) > 0.5)) break; // A sink or a crease.
    tip = (Vertex){vec_step(tip.at, last = direction, way * stride), tip.step + way};
    if (!add_vertex(flow, tip, spacing = spacing_at(flow, tip.at), stride)) break;
    length += stride;
  }
  return length;
}

// Returns how many steps ahead of the start it got.
static size_t offer(Flow *flow, Vec start) {
  const FlowSpec *spec = flow->spec;
  flow->first = flow->vertices.count;
  double spacing = spacing_at(flow, start);
  if (flow->pass == SHORT_LINES &&
      !has_room(flow, (Vertex){start, 0}, WIDE_GAP * spacing, &flow->blocker))
    return 0;
  if (!add_vertex(flow, (Vertex){start, 0}, spacing, 0)) return 0;
  double length = trace(flow, -1, spec->longest / 2);
  size_t behind = flow->vertices.count;
  length += trace(flow, 1, spec->longest - length);
  size_t ahead = flow->vertices.count - behind;
  double shortest =
      isnan(spec->shortest) ? lesser(USUAL_SHORTEST * spacing, spec->longest / 2) : spec->shortest;
  if (flow->pass == LONG_LINES)
    shortest = greater(shortest, lesser(LONG * spacing, spec->longest / 2));
  if (flow->pass == SHORT_LINES) shortest /= USUAL_SHORTEST;
  if (length == 0 || length < shortest * (1 - 1e-8)) {
    while (flow->vertices.count > flow->first)
      buckets_undo(&flow->buckets, flow->vertices.at[--flow->vertices.count].at);
    return ahead;
  }
  shapes_move_to(flow->lines, flow->vertices.at[behind - 1].at);
  for (size_t i = behind - 1; i-- > flow->first;)
    shapes_line_to(flow->lines, flow->vertices.at[i].at);
  for (size_t i = behind; i < flow->vertices.count; i++)
    shapes_line_to(flow->lines, flow->vertices.at[i].at);
  shapes_end_item(flow->lines);
  return ahead;
}

// A start further along a line that was just traced would trace it again.
static void offer_beside(Flow *flow, Contour line) {
  double *spacings = NEW(double, line.count); // 0 until it is needed.
  for (size_t k = 0; k < 2 * COUNT_OF(OFFERS); k++)
    for (size_t i = 0; i + 1 < line.count; i += STEPS_PER_SPACING) {
      const Vec *edge = flow->lines->points.at + line.first + i;
      Vec at = edge[0], aside = vec_right(vec_unit(vec_sub(edge[1], at)));
      if (spacings[i] == 0) spacings[i] = spacing_at(flow, at);
      double reach = OFFERS[k / 2] * spacings[i];
      i += offer(flow, vec_step(at, aside, k % 2 ? -reach : reach));
    }
  memory_free(spacings);
}

static bool can_go_on(const Flow *flow) {
  return flow->vertices.count < MOST_POINTS && !flow->has_collapsed;
}

// A stretch of a sweep. Most of its starts are too near a line, and since lines are only ever
// added, those can be ruled out beforehand, on all cores.
typedef struct {
  const Flow *flow;
  size_t count;
  Vec at[STARTS];
  bool is_ruled_out[STARTS];
} Starts;

static void rule_out(void *context, size_t first, size_t end) {
  Starts *starts = context;
  const Flow *flow = starts->flow;
  double spacings[FIELD_BATCH], gap = flow->pass == SHORT_LINES ? WIDE_GAP : POINT_GAP;
  flow->spec->spacing->sample(flow->spec->spacing, starts->at + first, end - first, spacings);
  uint32_t blocker = NONE;
  for (size_t i = first; i < end; i++) {
    double spacing = spacings[i - first];
    // A spacing of 0 or below is left for `offer` to report.
    starts->is_ruled_out[i] = !(spacing <= 0) && !has_room(flow, (Vertex){starts->at[i], 0},
                                                           gap * usable(flow, spacing), &blocker);
  }
}

static void sweep(Flow *flow, Random *random) {
  Box box = flow->spec->within->bounds;
  size_t cols = flow->buckets.cols, count = cols * flow->buckets.rows,
         first = random_below(random, count), done = 0;
  size_t stride = flow->pass == LONG_LINES ? LONG_SWEEP : 1;
  Starts *starts = NEW(Starts, 1);
  starts->flow = flow;
  for (size_t i = 0; i < count && can_go_on(flow);) {
    // The first start's line and its neighbours may fill the area, so that one goes alone.
    size_t most = i ? STARTS : 1;
    for (starts->count = 0; starts->count < most && i < count; i += stride) {
      size_t row = (first + i) % count / cols, col = (first + i) % cols;
      Vec *start = &starts->at[starts->count++];
      start->x = box.left + ((double)col + random_unit(random)) * flow->buckets.pitch;
      start->y = box.top + ((double)row + random_unit(random)) * flow->buckets.pitch;
    }
    flow->first = flow->vertices.count;
    threads_for_chunks(starts->count, FIELD_BATCH, rule_out, starts);
    for (size_t k = 0; k < starts->count && can_go_on(flow); k++) {
      if (!starts->is_ruled_out[k]) offer(flow, starts->at[k]);
      for (; done < shapes_count(flow->lines) && can_go_on(flow); done++)
        offer_beside(flow, flow->lines->contours.at[done]);
    }
  }
  memory_free(starts);
}

Shapes *flow_lines(const FlowSpec *spec, Error *error) {
  Box box = spec->within->bounds;
  if (!spec->within->has_area || !(lesser(box_width(box), box_height(box)) > 1e-9))
    return shapes_new();
  LengthSurvey survey = survey_lengths(spec->within, spec->spacing);
  bool fits = survey.squares * STEPS_PER_SPACING < MOST_POINTS;
  double most_squares = clamp(16 * survey.squares, 1 << 16, MOST_POINTS / 2.0);
  Flow flow = {
      spec, buckets_new(box, lesser(1.5 * survey.low, box_size(box) / 8), fits ? most_squares : 1),
      .lines = shapes_new()};
  flow.least = lesser(survey.low, flow.buckets.pitch) / 100;
  array_reserve(&flow.vertices, 1);
  Random random = random_from(spec->seed);
  Pass last = isnan(spec->shortest) ? SHORT_LINES : USUAL_LINES;
  for (; flow.pass <= last && fits; flow.pass++) {
    sweep(&flow, &random);
    fits = flow.vertices.count < MOST_POINTS;
  }
  buckets_free(&flow.buckets);
  array_free(&flow.vertices);
  if (fits && !flow.has_collapsed) return flow.lines;
  object_drop(flow.lines);
  fail(error, fits ? "'spacing' falls to 0 or below; keep it above 0, as in field:remap(2, 10)"
                   : "these lines would have over 20 million points; make 'spacing' larger");
  return NULL;
}
