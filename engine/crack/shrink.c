// The moved cracks are laid again in a fresh graph, so however they move, they cannot cross.
#include "crack/shrink.h"

#include "base/threads.h"
#include "crack/span.h"
#include "crack/strands.h"

typedef struct {
  Vec at, shift;
  double radius;
} Pull;

typedef ARRAY(Pull) Pulls;

static Pulls list_pulls(const Strands *strands, const MudSpec *mud, Random *random) {
  Pulls pulls = {0};
  Span line = {0};
  for (size_t crack = 0; crack < strands->crack_count; crack++) {
    strands_trace(strands, crack, &line.points, &line.widths);
    size_t last = line.points.count - 1, inward = last < 3 ? last : 3;
    for (int end = 0; end < 2; end++) {
      Vec at = line.points.at[end ? last : 0],
          toward = line.points.at[end ? last - inward : inward];
      double size = per_place(mud->size, at) / mud->stretch;
      double strength =
          clamp(per_place(mud->roughness, at) / 0.6, 0, 1.2) * random_between(random, 0.05, 0.13);
      if (!region_is_near(strands->graph->region, at, 1e-3 * size))
        array_push(&pulls, (Pull){at, vec_scale(vec_unit(vec_sub(toward, at)), strength * size),
                                  0.55 * size});
    }
  }
  span_free(&line);
  return pulls;
}

static Vec pulled(const Pulls *pulls, const BoxTree *tree, Vec point) {
  Vec moved = point;
  BoxSearch search = box_search(tree, box_at(point));
  for (uint32_t i; pulls->at && (i = box_search_next(&search)) != NONE;) {
    double share = greater(0, 1 - vec_distance(point, pulls->at[i].at) / pulls->at[i].radius);
    moved = vec_step(moved, pulls->at[i].shift, share * sqrt(share));
  }
  return moved;
}

// Cracks are moved in batches on all cores, while earlier batches are laid in order.
enum { BATCH = 128 };

typedef struct {
  const Strands *strands;
  const MudSpec *mud;
  const Pulls *pulls;
  const BoxTree *tree;
  Span *lines; // By crack.
  CrackGraph *shrunk;
} Moving;

static size_t batch_end(const Moving *moving, size_t batch) {
  size_t end = (batch + 1) * BATCH;
  return end < moving->strands->crack_count ? end : moving->strands->crack_count;
}

static void move_batch(void *context, size_t batch, int thread) {
  (void)thread;
  const Moving *moving = context;
  for (size_t crack = batch * BATCH; crack < batch_end(moving, batch); crack++) {
    Span *line = &moving->lines[crack];
    strands_trace(moving->strands, crack, &line->points, &line->widths);
    for (size_t i = 0; i < line->points.count; i++)
      line->points.at[i] = pulled(moving->pulls, moving->tree, line->points.at[i]);
  }
}

static bool lay_batch(void *context, size_t batch) {
  const Moving *moving = context;
  for (size_t crack = batch * BATCH; crack < batch_end(moving, batch); crack++) {
    Span *line = &moving->lines[crack];
    span_lay(moving->shrunk, line, per_place(moving->mud->size, line->points.at[0]), 0);
    span_free(line);
  }
  return true;
}

static void add_hairlines(CrackGraph *graph, const MudSpec *mud, Random *random) {
  for (uint32_t segment = (uint32_t)graph->wall_count, end = (uint32_t)graph->segments.count;
       segment < end && graph->segments.count - graph->wall_count + 9 < graph->budget; segment++) {
    Vec at = crack_graph_segment_point(graph, segment, 0.5);
    if (!random_chance(random, 0.05) || !random_chance(random, per_place(mud->roughness, at)))
      continue;
    double size = per_place(mud->size, at),
           heading =
               vec_angle(crack_graph_segment_direction(graph, segment)) + 90 * random_sign(random);
    Vec inside = vec_step(at, vec_heading(heading), 0.3 * size);
    if (crack_graph_is_near(graph, inside, 0.25 * size) || !region_contains(graph->region, inside))
      continue;
    Tip tip = tip_at(crack_graph_node_on(graph, segment, 0.5), graph->segments.at[segment].crack,
                     graph->segments.at[segment].width * 0.2);
    for (uint64_t left = 5 + random_below(random, 4); left > 0; left--)
      if (!crack_graph_advance(graph, &tip,
                               vec_step(graph->nodes.at[tip.node],
                                        vec_heading(heading + random_normal(random, 24)),
                                        0.05 * size)))
        break;
  }
}

CrackGraph *shrink_plates(const CrackGraph *graph, const CrackSpec *spec, const MudSpec *mud,
                          Random *random) {
  Strands strands = strands_new(graph, graph->segments.count);
  Pulls pulls = list_pulls(&strands, mud, random);
  Box *boxes = NEW(Box, pulls.count);
  for (size_t i = 0; i < pulls.count; i++)
    boxes[i] = box_grown(box_at(pulls.at[i].at), pulls.at[i].radius);
  BoxTree *tree = box_tree_new(boxes, pulls.count);
  memory_free(boxes);

  CrackGraph *shrunk = crack_graph_new(spec, graph->grid.pitch, true);
  Moving moving = {&strands, mud, &pulls, tree, NEW(Span, strands.crack_count), shrunk};
  threads_for_ordered((strands.crack_count + BATCH - 1) / BATCH, move_batch, lay_batch, &moving);
  add_hairlines(shrunk, mud, random);
  shrunk->truncated |= graph->truncated;
  crack_graph_finish(shrunk);
  memory_free(moving.lines);
  object_drop(tree);
  array_free(&pulls);
  strands_free(&strands);
  return shrunk;
}
