// Pieces are sorted into those of one heading, and those into the ones on one straight line. A
// sweep along that line then keeps, at each place, only the piece that was drawn last.
#include "base/sort.h"

#include "geom/weld.h"
#include "plot/plot.h"

// In millimetres and in degrees. All are far below what a pen can show.
static const double SAME_POINT = 5e-4, SAME_LINE = 0.02, SAME_HEADING = 0.001;

// Headings run for half a turn from here, where no drawing is likely to have many lines.
static const double FIRST_HEADING = -71.3719;

typedef struct {
  Vec from, to;
  uint32_t pen, order;
  double key, end;
} Keyed;

typedef void Stage(Keyed *pieces, size_t count, PenSegments *out);

static int compare_keys(const void *a, const void *b) {
  return ORDER(((const Keyed *)a)->key, ((const Keyed *)b)->key);
}

static void sort_by_key(Keyed *pieces, size_t count) {
  if (count < 2048) {
    qsort(pieces, count, sizeof(Keyed), compare_keys);
    return;
  }
  uint64_t *keys = NEW(uint64_t, count);
  for (size_t i = 0; i < count; i++) keys[i] = sort_key(pieces[i].key);
  uint32_t *order = sort_order(keys, count);
  Keyed *given = memory_copy(pieces, count, sizeof(Keyed));
  for (size_t i = 0; i < count; i++) pieces[i] = given[order[i]];
  memory_free(given);
  memory_free(order);
  memory_free(keys);
}

static void each_group(Keyed *pieces, size_t count, double width, Stage *next, PenSegments *out) {
  sort_by_key(pieces, count);
  for (size_t first = 0, end = 0; first < count; first = end) {
    while (end < count && pieces[end].key - pieces[first].key <= width) end++;
    next(pieces + first, end - first, out);
  }
}

static Vec heading_of_longest(const Keyed *pieces, size_t count) {
  Vec longest = {0, 0};
  for (size_t i = 0; i < count; i++) {
    Vec along = vec_sub(pieces[i].to, pieces[i].from);
    if (vec_dot(along, along) > vec_dot(longest, longest)) longest = along;
  }
  return vec_unit(longest);
}

// The pieces that the sweep is on: from the last drawn to the first, each ending after the one
// before.
typedef ARRAY(Keyed) Stack;

static void stack_add(Stack *stack, const Keyed *piece) {
  size_t at = 0, kept = 0;
  for (size_t i = 0; i < stack->count; i++)
    if (stack->at[i].order >= piece->order && stack->at[i].end >= piece->end) return;
  for (size_t i = 0; i < stack->count; i++)
    if (stack->at[i].order > piece->order || stack->at[i].end > piece->end)
      stack->at[kept++] = stack->at[i];
  stack->count = kept;
  array_push(stack, *piece);
  while (stack->at[at].order > piece->order) at++;
  memmove(stack->at + at + 1, stack->at + at, (kept - at) * sizeof(Keyed));
  stack->at[at] = *piece;
}

static void sweep(Keyed *pieces, size_t count, PenSegments *out) {
  if (count == 1) {
    array_push(out, (PenSegment){pieces->from, pieces->to, pieces->pen, pieces->order});
    return;
  }
  Vec along = heading_of_longest(pieces, count), start = {NAN, NAN};
  for (size_t i = 0; i < count; i++) {
    pieces[i].key = vec_dot(pieces[i].from, along);
    pieces[i].end = vec_dot(pieces[i].to, along);
  }
  sort_by_key(pieces, count);
  Stack stack = {0};
  for (size_t i = 0; i <= count; i++) {
    for (; stack.count && (i == count || stack.at[0].end <= pieces[i].key);
         memmove(stack.at, stack.at + 1, --stack.count * sizeof(Keyed))) {
      array_push(out, (PenSegment){start, stack.at[0].to, stack.at[0].pen, stack.at[0].order});
      start = stack.at[0].to;
    }
    if (i == count ||
        (pieces[i].end == pieces[i].key && (stack.count || vec_equal(start, pieces[i].to))))
      continue;
    bool takes_over =
        stack.count && pieces[i].order > stack.at[0].order && pieces[i].pen != stack.at[0].pen;
    if (takes_over && vec_dot(start, along) < pieces[i].key)
      array_push(out, (PenSegment){start, pieces[i].from, stack.at[0].pen, stack.at[0].order});
    if (takes_over || !stack.count) start = pieces[i].from;
    stack_add(&stack, &pieces[i]);
  }
  array_free(&stack);
}

static void sort_into_lines(Keyed *pieces, size_t count, PenSegments *out) {
  Vec along = heading_of_longest(pieces, count);
  for (size_t i = 0; i < count; i++) pieces[i].key = vec_cross(along, pieces[i].from);
  each_group(pieces, count, SAME_LINE, sweep, out);
}

void pen_segments_merge(PenSegments *pieces) {
  Welder welder = {.reach = SAME_POINT};
  ARRAY(Keyed) keyed = {0};
  for (const PenSegment *piece = pieces->at; piece < pieces->at + pieces->count; piece++) {
    uint32_t from = welder_add(&welder, piece->from), to = welder_add(&welder, piece->to);
    if (from == to && !vec_equal(piece->from, piece->to)) continue;
    Keyed one = {welder.points.at[from], welder.points.at[to], piece->pen, piece->order, 0, 0};
    if (vec_cross(vec_heading(FIRST_HEADING), vec_sub(one.to, one.from)) < 0)
      SWAP(one.from, one.to);
    one.key = vec_angle(vec_unit(vec_sub(one.to, one.from)));
    array_push(&keyed, one);
  }
  welder_free(&welder);
  pieces->count = 0;
  if (keyed.count) each_group(keyed.at, keyed.count, SAME_HEADING, sort_into_lines, pieces);
  array_free(&keyed);
}
