// The wash is many narrow strips, side by side along each crack. They are laid on one another in
// floating point, since faint coats in 8 bits drift toward grey.
#include "crack/wash.h"

#include "base/threads.h"
#include "crack/wash_strip.h"
#include "field/kernels.h"

typedef ARRAY(Strip) StripList;

typedef struct {
  Object object;
  StripList all;
  BoxTree *tree;
} Strips;

static void destroy(void *object) {
  Strips *strips = object;
  array_free(&strips->all);
  object_drop(strips->tree);
}

static const ObjectType STRIPS_TYPE = {"wash", destroy};

// Whether all of a box lies on the far side of a line through `from`.
static bool lies_beyond(Box box, Vec from, Vec direction) {
  Vec nearest = {direction.x > 0 ? box.left : box.right, direction.y > 0 ? box.top : box.bottom};
  return vec_dot(vec_sub(nearest, from), direction) > 0;
}

static void coats_begin(Coats *coats, const double *x, const double *y, size_t count) {
  *coats = (Coats){.origin = {x[0], y[0]}, .count = count};
  for (size_t i = 0; i < count; i++) {
    coats->x[i] = (float)(x[i] - x[0]);
    coats->y[i] = (float)(y[i] - y[0]);
  }
}

static void shade(const Paint *paint, const PaintInput *input, Tone *tones) {
  const Strips *strips = paint->owned;
  const Samples *samples = input->samples;
  for (size_t first = 0; first < samples->count; first += WASH_RUN) {
    size_t size = samples->count - first < WASH_RUN ? samples->count - first : WASH_RUN;
    Box box = CPU_PICK(samples_box)(samples, first, first + size);
    Coats coats;
    BoxSearch search = box_search(strips->tree, box);
    bool is_bare = true;
    for (uint32_t index; (index = box_search_next(&search)) != NONE;) {
      const Strip *strip = &strips->all.at[index];
      if (lies_beyond(box, strip->from.at, vec_scale(strip->from.along, -1)) ||
          lies_beyond(box, strip->to.at, strip->to.along))
        continue;
      if (is_bare) coats_begin(&coats, samples->x + first, samples->y + first, size);
      CPU_PICK(coats_add)(&coats, strip);
      is_bare = false;
    }
    if (is_bare)
      memset(tones + first, 0, size * sizeof *tones);
    else
      CPU_PICK(coats_finish)(&coats, tones + first);
  }
}

static void bound(const Paint *paint, PaintBounds *bounds) {
  BoxSearch search = box_search(((const Strips *)paint->owned)->tree, bounds->box);
  bounds->is_flat = box_search_next(&search) == NONE;
}

// How far it is clear to the right of a point on a crack.
static double room_beside(const CrackGraph *blockers, Vec at, Vec along, double width) {
  Vec from = vec_step(at, vec_right(along), 1e-3 * width);
  return region_contains(blockers->region, from)
             ? crack_graph_cast(blockers, from, vec_step(from, vec_right(along), width)).distance
             : 0;
}

static Vec tangent(const Points *line, size_t i) {
  Vec before = i ? vec_unit(vec_sub(line->at[i], line->at[i - 1])) : (Vec){0, 0};
  return vec_unit(i + 1 < line->count
                      ? vec_add(before, vec_unit(vec_sub(line->at[i + 1], line->at[i])))
                      : before);
}

static void add_strips(StripList *strips, const CrackGraph *blockers, const Points *line,
                       const WashSpec *spec, Random *random) {
  Color color = color_unpack((Rgba)spec->colors->at[random_below(random, spec->colors->count)]);
  color.a *= spec->opacity;
  double share = random_between(random, 0.3, 1);
  for (size_t i = 0; i + 1 < line->count; i++) {
    Vec a = line->at[i], b = line->at[i + 1];
    int pieces = (int)clamp(ceil(24 * vec_distance(a, b) / spec->width), 1, 16);
    Post posts[2];
    for (int k = 0; k <= pieces; k++) {
      double t = (double)k / pieces;
      Vec along = vec_unit(vec_lerp(tangent(line, i), tangent(line, i + 1), t));
      if (k) share = clamp(share + random_normal(random, 0.025), 0.2, 1);
      // Looking from a little way in keeps a crack that leaves this very point out of the way.
      posts[k > 0] = (Post){
          vec_lerp(a, b, t), along,
          share * room_beside(blockers, vec_lerp(a, b, clamp(t, 0.5 / pieces, 1 - 0.5 / pieces)),
                              along, spec->width)};
      if (k) array_push(strips, (Strip){posts[0], posts[1], color});
      posts[0] = posts[k > 0];
    }
  }
}

enum { CRACKS_EACH = 64 };

typedef struct {
  const Strands *strands;
  const WashSpec *spec;
  const CrackGraph *blockers;
  StripList *lists; // One for each task.
} Laying;

static void lay_cracks(void *context, size_t task, int thread) {
  (void)thread;
  const Laying *all = context;
  Points line = {0};
  Numbers widths = {0};
  for (size_t crack = task * CRACKS_EACH;
       crack < (task + 1) * CRACKS_EACH && crack < all->strands->crack_count; crack++) {
    Random random = random_from(all->spec->seed + crack);
    strands_trace(all->strands, crack, &line, &widths);
    add_strips(&all->lists[task], all->blockers, &line, all->spec, &random);
  }
  array_free(&line);
  array_free(&widths);
}

static Box post_box(Post post, double depth) {
  return box_between(post.at, vec_step(post.at, vec_right(post.along), 1.01 * depth));
}

Paint *strands_wash(const Strands *strands, const WashSpec *spec) {
  Strips *strips = object_new(&STRIPS_TYPE, sizeof(Strips));
  CrackGraph *blockers = crack_graph_new(
      &(CrackSpec){.within = strands->graph->within, .after = spec->blockers}, spec->width, false);
  size_t tasks = (strands->crack_count + CRACKS_EACH - 1) / CRACKS_EACH;
  Laying laying = {strands, spec, blockers, NEW(StripList, tasks)};
  threads_for(tasks, lay_cracks, &laying);
  for (size_t task = 0; task < tasks; task++) {
    array_append(&strips->all, laying.lists[task].at, laying.lists[task].count);
    array_free(&laying.lists[task]);
  }
  memory_free(laying.lists);
  object_drop(blockers);

  Box *boxes = NEW(Box, strips->all.count);
  for (size_t i = 0; i < strips->all.count; i++) {
    const Strip *strip = &strips->all.at[i];
    double depth = greater(strip->from.depth, strip->to.depth);
    boxes[i] = box_union(post_box(strip->from, depth), post_box(strip->to, depth));
  }
  strips->tree = box_tree_new(boxes, strips->all.count);
  memory_free(boxes);

  static const PaintKind KIND = {.name = "wash", .shade = shade, .bound = bound};
  Paint *paint = paint_shaded(sizeof(Paint), &KIND);
  paint->owned = strips;
  paint->sharp = true;
  hash_numbers(&paint->digest, (const double *)strips->all.at,
               strips->all.count * sizeof(Strip) / sizeof(double));
  return paint;
}
