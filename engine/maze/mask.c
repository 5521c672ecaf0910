#include "maze/mask.h"

#include "base/groups.h"
#include "base/sort.h"
#include "geom/measure.h"
#include "maze/symmetry.h"

static void measure_bounds(Layout *layout) {
  const Graph *graph = &layout->graph;
  layout->bounds = BOX_EMPTY;
  for (uint32_t node = 0; node < graph->node_count; node++) {
    if (!graph_has(graph, node) || !layout_is_on_border(layout, node)) continue;
    Shapes *cell = layout_cells(layout, &node, 1);
    layout->bounds = box_union(layout->bounds, shapes_bounds(cell));
    object_drop(cell);
  }
}

void layout_mask(Layout *layout, const Field *mask) {
  enum { BATCH = 1 << 16 };
  Graph *graph = &layout->graph;
  Vec *centers = NEW(Vec, BATCH);
  double *values = NEW(double, BATCH);
  for (uint32_t first = 0, end = 0; first < graph->node_count; first = end) {
    size_t count = 0;
    for (; end < graph->node_count && count < BATCH; end++) {
      if (!graph_has(graph, end)) continue;
      Vec center = layout->center(layout, end);
      centers[count++] = isnan(center.x) ? layout->middle : center;
    }
    field_sample(mask, centers, count, values);
    for (uint32_t node = first, i = 0; node < end; node++) {
      if (!graph_has(graph, node) || values[i++] >= 0.5) continue;
      graph->flags[node] = NODE_ABSENT;
      layout->cell_count--;
    }
  }
  memory_free(centers);
  memory_free(values);
  measure_bounds(layout);
}

static bool has_all_images(const uint32_t *images, uint32_t turns, uint32_t node) {
  for (uint32_t turn = 0; turn < turns && node != NONE; turn++) node = images[node];
  return node != NONE;
}

void layout_even_out(Layout *layout, uint32_t turns) {
  uint32_t *images = symmetry_images(layout, turns);
  Indices odd = {0};
  for (uint32_t node = 0; images && node < layout->graph.node_count; node++)
    if (graph_has(&layout->graph, node) && !has_all_images(images, turns, node))
      array_push(&odd, node);
  for (size_t i = 0; i < odd.count && odd.count < layout->cell_count / 10; i++)
    layout->graph.flags[odd.at[i]] = NODE_ABSENT;
  if (odd.count < layout->cell_count / 10) layout->cell_count -= (uint32_t)odd.count;
  array_free(&odd);
  memory_free(images);
}

// False for the nodes that only stand for the outside.
static bool has_place(const Graph *graph, uint32_t node) {
  uint32_t stride = graph->stride;
  return stride ? node > stride && node < graph->node_count - stride && (node + 1) % stride > 1
                : node != 0;
}

typedef struct {
  uint32_t shore; // The cell that the flood came from.
  uint32_t previous, steps;
} Reach;

// All the islands flood outward at once. Where two floods meet, a bridge could cross.
static Reach *flood(const Graph *graph, uint32_t *islands, Indices *meetings) {
  Reach *reaches = NEW(Reach, graph->node_count);
  Indices queue = {0};
  for (uint32_t node = 0; node < graph->node_count; node++) {
    reaches[node] = (Reach){graph_has(graph, node) ? node : NONE, NONE, 0};
    if (!graph_has(graph, node)) continue;
    array_push(&queue, node);
    for (uint32_t side = 0; side < graph_sides(graph, node); side++)
      if (graph_has(graph, graph_across(graph, node, side)))
        groups_join(islands, node, graph_across(graph, node, side));
  }
  for (size_t at = 0; at < queue.count; at++) {
    uint32_t node = queue.at[at];
    for (uint32_t side = 0; side < graph_sides(graph, node); side++) {
      uint32_t next = graph_across(graph, node, side);
      if (!has_place(graph, next)) continue;
      if (reaches[next].shore == NONE) {
        reaches[next] = (Reach){reaches[node].shore, node, reaches[node].steps + 1};
        array_push(&queue, next);
      } else if (groups_find(islands, reaches[next].shore) !=
                 groups_find(islands, reaches[node].shore)) {
        array_push(meetings, node);
        array_push(meetings, next);
      }
    }
  }
  array_free(&queue);
  return reaches;
}

void layout_bridge(Layout *layout, Indices *bridges) {
  Graph *graph = &layout->graph;
  uint32_t *islands = groups_new(graph->node_count);
  Indices meetings = {0};
  Reach *reaches = flood(graph, islands, &meetings);
  size_t count = meetings.count / 2;
  uint64_t *lengths = NEW(uint64_t, count);
  for (size_t i = 0; i < count; i++)
    lengths[i] = reaches[meetings.at[2 * i]].steps + reaches[meetings.at[2 * i + 1]].steps;
  uint32_t *order = sort_order(lengths, count);
  for (size_t i = 0; i < count; i++) {
    const uint32_t *pair = meetings.at + 2 * (size_t)order[i];
    if (!groups_join(islands, reaches[pair[0]].shore, reaches[pair[1]].shore)) continue;
    for (int half = 0; half < 2; half++) {
      for (uint32_t node = pair[half]; node != NONE; node = reaches[node].previous) {
        layout->cell_count += !graph_has(graph, node);
        graph->flags[node] = 0;
        array_push(bridges, node);
      }
    }
  }
  memory_free(order);
  memory_free(lengths);
  memory_free(reaches);
  memory_free(islands);
  array_free(&meetings);
}
