// The wash is many narrow strips, side by side along each crack. They are laid on one another in
// floating point, since faint coats in 8 bits drift toward grey.
#include "crack/wash.h"

// One end of a strip.
typedef struct {
  Vec at, along;
  double depth; // To the right of `along`.
} Post;

typedef struct {
  Post from, to;
  Color color;
} Strip;

typedef struct {
  Object object;
  ARRAY(Strip) all;
  BoxTree *tree;
} Strips;

static void destroy(void *object) {
  Strips *strips = object;
  array_free(&strips->all);
  object_drop(strips->tree);
}

static const ObjectType STRIPS_TYPE = {"wash", destroy};

static double cover(const Strip *strip, Vec point) {
  double past = vec_dot(vec_sub(point, strip->from.at), strip->from.along);
  double short_of = vec_dot(vec_sub(strip->to.at, point), strip->to.along);
  if (past < 0 || short_of <= 0) return 0;
  double t = past / (past + short_of);
  double out = vec_cross(vec_lerp(strip->from.along, strip->to.along, t),
                         vec_sub(point, vec_lerp(strip->from.at, strip->to.at, t)));
  double left = 1 - out / lerp(strip->from.depth, strip->to.depth, t);
  return out >= 0 && left > 0 ? strip->color.a * left * sqrt(left) : 0;
}

static void shade(const Paint *paint, const PaintInput *input, Tone *tones) {
  enum { RUN = 32 }; // Of points that share one search.
  size_t count = input->samples->count;
  const Strips *strips = paint->owned;
  for (size_t first = 0; first < count; first += RUN) {
    size_t size = count - first < RUN ? count - first : RUN;
    Vec points[RUN];
    for (size_t i = 0; i < size; i++) points[i] = samples_point(input->samples, first + i);
    Color sums[RUN] = {0};
    double clear[RUN];
    for (size_t i = 0; i < size; i++) clear[i] = 1;
    BoxSearch search = box_search(strips->tree, box_around(points, size));
    for (uint32_t index; (index = box_search_next(&search)) != NONE;) {
      const Strip *strip = &strips->all.at[index];
      for (size_t i = 0; i < size; i++) {
        double alpha = cover(strip, points[i]);
        if (alpha == 0) continue;
        sums[i] = (Color){sums[i].r + alpha * strip->color.r, sums[i].g + alpha * strip->color.g,
                          sums[i].b + alpha * strip->color.b, sums[i].a + alpha};
        clear[i] *= 1 - alpha;
      }
    }
    for (size_t i = 0; i < size; i++)
      tones[first + i] = sums[i].a > 0
                             ? tone_of((Color){sums[i].r / sums[i].a, sums[i].g / sums[i].a,
                                               sums[i].b / sums[i].a, 1 - clear[i]})
                             : (Tone){0};
  }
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

static void add_strips(Strips *strips, const CrackGraph *blockers, const Points *line,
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
      if (k) array_push(&strips->all, (Strip){posts[0], posts[1], color});
      posts[0] = posts[k > 0];
    }
  }
}

static Box post_box(Post post, double depth) {
  return box_between(post.at, vec_step(post.at, vec_right(post.along), 1.01 * depth));
}

Paint *strands_wash(const Strands *strands, const WashSpec *spec) {
  Strips *strips = object_new(&STRIPS_TYPE, sizeof(Strips));
  CrackGraph *blockers = crack_graph_new(
      &(CrackSpec){.within = strands->graph->within, .after = spec->blockers}, spec->width, false);
  Points line = {0};
  Numbers widths = {0};
  for (size_t crack = 0; crack < strands->crack_count; crack++) {
    Random random = random_from(spec->seed + crack);
    strands_trace(strands, crack, &line, &widths);
    add_strips(strips, blockers, &line, spec, &random);
  }
  array_free(&line);
  array_free(&widths);
  object_drop(blockers);

  Box *boxes = NEW(Box, strips->all.count);
  for (size_t i = 0; i < strips->all.count; i++) {
    const Strip *strip = &strips->all.at[i];
    double depth = greater(strip->from.depth, strip->to.depth);
    boxes[i] = box_union(post_box(strip->from, depth), post_box(strip->to, depth));
  }
  strips->tree = box_tree_new(boxes, strips->all.count);
  memory_free(boxes);

  static const PaintKind KIND = {.name = "wash", .shade = shade};
  Paint *paint = paint_shaded(sizeof(Paint), &KIND);
  paint->owned = strips;
  paint->sharp = true;
  hash_numbers(&paint->digest, (const double *)strips->all.at,
               strips->all.count * sizeof(Strip) / sizeof(double));
  return paint;
}
