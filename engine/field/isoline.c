// Marching squares. Each square adds links between its crossed sides, with the high ground on their
// right, so outlines come out clockwise and holes anticlockwise.
#include "field/isoline.h"

#include "base/map.h"
#include "base/threads.h"
#include "field/evaluator.h"

typedef enum { LOW, HIGH, MISSING } Ground;

// Node n's side toward the right has the id 2n, and the one downward 2n + 1.
typedef struct {
  uint32_t from, to;
  bool continues, used; // `continues`: another link leads into it.
} Link;

typedef struct {
  const Field *field;
  Tape tape; // For its bounds.
  uint32_t result;
  double level, step;
  bool closes; // Missing values, and the grid's rim, count as low.
  Vec origin;
  size_t cols, rows;
  uint8_t *ground;
  ARRAY(Link) links;
  Map leaving; // From a side to the link that leaves it.
} Marching;

static Vec node_point(const Marching *march, size_t node) {
  size_t row = node / march->cols, col = node % march->cols;
  return vec_step(march->origin, (Vec){(double)col, (double)row}, march->step);
}

enum { BLOCK = 16 }; // A block of nodes is one batch of samples.

typedef struct {
  size_t left, top, right, bottom;
} NodeRange;

// Whether the bounds put all of a range on one side of the level, by more than their rounding.
static bool settle_by_bounds(const Marching *march, Evaluator *evaluator, NodeRange range) {
  evaluator_bound(
      evaluator,
      box_between(node_point(march, range.top * march->cols + range.left),
                  node_point(march, (range.bottom - 1) * march->cols + range.right - 1)),
      0, true);
  Interval values = evaluator_interval(evaluator, march->result);
  double margin = 1e-6 * (fabs(march->level) + fabs(values.low) + fabs(values.high));
  if (values.may_miss ||
      !(values.low - margin > march->level || values.high + margin < march->level))
    return false;
  for (size_t row = range.top; row < range.bottom; row++)
    memset(march->ground + row * march->cols + range.left, values.low > march->level,
           range.right - range.left);
  return true;
}

// Lists the nodes that must be sampled. A range is split while its bounds may yet settle a part.
static void list_unsettled(const Marching *march, Evaluator *evaluator, NodeRange range,
                           size_t *nodes, size_t *count) {
  if (range.left == range.right || range.top == range.bottom ||
      settle_by_bounds(march, evaluator, range))
    return;
  size_t across = (range.left + range.right) / 2, down = (range.top + range.bottom) / 2;
  if (range.right - range.left > BLOCK / 4 &&
      !evaluator_interval(evaluator, march->result).may_miss) {
    for (int part = 0; part < 4; part++)
      list_unsettled(march, evaluator,
                     (NodeRange){part & 1 ? across : range.left, part & 2 ? down : range.top,
                                 part & 1 ? range.right : across, part & 2 ? range.bottom : down},
                     nodes, count);
    return;
  }
  for (size_t row = range.top; row < range.bottom; row++)
    for (size_t col = range.left; col < range.right; col++)
      nodes[(*count)++] = row * march->cols + col;
}

static void sample_blocks(void *context, size_t index, int thread) {
  (void)thread;
  const Marching *march = context;
  Evaluator evaluator = evaluator_new(&march->tape, NULL);
  size_t top = index * BLOCK, bottom = top + BLOCK < march->rows ? top + BLOCK : march->rows;
  for (size_t left = 0; left < march->cols; left += BLOCK) {
    size_t nodes[BLOCK * BLOCK], count = 0;
    list_unsettled(
        march, &evaluator,
        (NodeRange){left, top, left + BLOCK < march->cols ? left + BLOCK : march->cols, bottom},
        nodes, &count);
    Vec points[BLOCK * BLOCK];
    double values[BLOCK * BLOCK];
    for (size_t i = 0; i < count; i++) points[i] = node_point(march, nodes[i]);
    if (count) march->field->sample(march->field, points, count, values);
    for (size_t i = 0; i < count; i++)
      march->ground[nodes[i]] =
          isnan(values[i]) && !march->closes ? MISSING : values[i] >= march->level;
  }
  evaluator_free(&evaluator);
}

static void sample_ground(Marching *march) {
  Preparations unmade = {0};
  march->result = tape_add(&march->tape, march->field, &unmade);
  threads_for((march->rows + BLOCK - 1) / BLOCK, sample_blocks, march);
  tape_free(&march->tape);
  preparations_free(&unmade);
  size_t count = march->cols * march->rows;
  if (!march->closes) return;
  memset(march->ground, LOW, march->cols);
  memset(march->ground + count - march->cols, LOW, march->cols);
  for (size_t node = march->cols; node < count; node += march->cols)
    march->ground[node - 1] = march->ground[node] = LOW;
}

static void link_square(Marching *march, uint32_t node) {
  uint32_t below = node + (uint32_t)march->cols;
  const uint8_t corners[] = {march->ground[node], march->ground[node + 1], march->ground[below + 1],
                             march->ground[below]};
  if (corners[0] == corners[1] && corners[1] == corners[2] && corners[2] == corners[3]) return;
  const uint32_t sides[] = {2 * node, 2 * node + 3, 2 * below, 2 * node + 1};
  bool is_saddle =
      corners[0] == corners[2] && corners[1] == corners[3] && corners[0] + corners[1] == HIGH;
  // A link leaves where the square's own outline goes downhill, for the nearest side that rises.
  int turn = is_saddle && field_at(march->field, vec_step(node_point(march, node), (Vec){0.5, 0.5},
                                                          march->step)) >= march->level
                 ? 1
                 : 3;
  for (int side = 0; side < 4; side++) {
    if (corners[side] != HIGH || corners[(side + 1) % 4] != LOW) continue;
    for (int other = (side + turn) % 4; other != side; other = (other + turn) % 4) {
      if (corners[other] != LOW || corners[(other + 1) % 4] != HIGH) continue;
      map_put(&march->leaving, sides[side], (uint32_t)march->links.count);
      array_push(&march->links, (Link){sides[side], sides[other], false, false});
      break;
    }
  }
}

// Adds a contour for each chain of links, and lists the side that each of its points lies on.
static void follow_links(Marching *march, Shapes *out, Indices *sides) {
  for (size_t i = 0; i < march->links.count; i++) {
    uint32_t next = map_get(&march->leaving, march->links.at[i].to);
    if (next != NONE) march->links.at[next].continues = true;
  }
  for (int loops = 0; loops < 2; loops++) {
    for (uint32_t first = 0; first < march->links.count; first++) {
      if (march->links.at[first].used || march->links.at[first].continues != loops) continue;
      uint32_t start = (uint32_t)sides->count;
      array_push(sides, march->links.at[first].from);
      for (uint32_t i = first; i != NONE && !march->links.at[i].used;
           i = map_get(&march->leaving, array_last(sides))) {
        march->links.at[i].used = true;
        array_push(sides, march->links.at[i].to);
      }
      sides->count -= march->closes;
      array_push(&out->contours,
                 (Contour){start, (uint32_t)sides->count - start, march->closes, false});
    }
  }
}

// Halves each side toward its crossing, and then interpolates. Halving keeps the lines of two
// levels in their order along a side, however the field wanders there.
static void place_crossings(const Marching *march, const Indices *sides, Vec *points) {
  enum { HALVINGS = 8 };
  struct Bracket {
    Vec ends[2]; // By Ground.
    double values[2];
  } *brackets = NEW(struct Bracket, sides->count);
  double *values = NEW(double, sides->count);
  for (size_t i = 0; i < sides->count; i++) {
    size_t node = sides->at[i] / 2, other = node + (sides->at[i] % 2 ? march->cols : 1);
    if (march->ground[node] == HIGH) SWAP(node, other);
    brackets[i] = (struct Bracket){{node_point(march, node), node_point(march, other)}, {NAN, NAN}};
  }
  // The first two rounds measure the ends.
  for (int round = 0; round < 2 + HALVINGS; round++) {
    for (size_t i = 0; i < sides->count; i++)
      points[i] = round < 2 ? brackets[i].ends[round]
                            : vec_lerp(brackets[i].ends[LOW], brackets[i].ends[HIGH], 0.5);
    field_sample(march->field, points, sides->count, values);
    for (size_t i = 0; i < sides->count; i++) {
      int end = round < 2 ? round : values[i] >= march->level;
      brackets[i].ends[end] = points[i];
      brackets[i].values[end] = values[i];
    }
  }
  for (size_t i = 0; i < sides->count; i++) {
    const struct Bracket *at = &brackets[i];
    double share = (march->level - at->values[LOW]) / (at->values[HIGH] - at->values[LOW]);
    points[i] =
        vec_lerp(at->ends[LOW], at->ends[HIGH], isnan(share) ? 0.5 : clamp(share, 1e-4, 1 - 1e-4));
  }
  memory_free(brackets);
  memory_free(values);
}

static Shapes *trace(const Field *field, double level, Box box, double step, bool closes) {
  // The odd margin keeps the nodes off round numbers, where a plain field would meet the level.
  box = box_grown(box, 1.4142 * step);
  Marching march = {.field = field,
                    .level = level,
                    .step = step,
                    .closes = closes,
                    .origin = {box.left, box.top},
                    .cols = (size_t)ceil(box_width(box) / step) + 1,
                    .rows = (size_t)ceil(box_height(box) / step) + 1};
  march.ground = NEW(uint8_t, march.cols * march.rows);
  sample_ground(&march);
  for (size_t row = 0; row + 1 < march.rows; row++)
    for (size_t col = 0; col + 1 < march.cols; col++)
      link_square(&march, (uint32_t)(row * march.cols + col));

  Shapes *out = shapes_new();
  Indices sides = {0};
  follow_links(&march, out, &sides);
  array_reserve(&out->points, sides.count);
  out->points.count = sides.count;
  place_crossings(&march, &sides, out->points.at);
  shapes_end_item(out);
  out->tidy = true;
  array_free(&sides);
  array_free(&march.links);
  map_free(&march.leaving);
  memory_free(march.ground);
  return out;
}

Shapes *isoline_area(const Field *field, double level, Box box, double step) {
  return trace(field, level, box, step, true);
}

Shapes *isoline_lines(const Field *field, double level, Box box, double step) {
  return trace(field, level, box, step, false);
}
