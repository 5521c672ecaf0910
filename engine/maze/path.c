#include "maze/path.h"

Path path_new(const Layout *layout, uint64_t seed) {
  size_t count = layout->graph.node_count;
  return (Path){layout,
                memset(NEW(uint32_t, count), 0xff, count * sizeof(uint32_t)),
                memset(NEW(uint32_t, count), 0xff, count * sizeof(uint32_t)),
                NONE,
                NONE,
                0,
                random_from(seed)};
}

void path_clear(Path *path) {
  if (!path->count) return;
  if (path->count > 1) path_cut(path, path->first, path->last);
  path->next[path->first] = path->next[path->last] = NONE;
  path->count = 0;
}

void path_free(Path *path) {
  memory_free(path->next);
  memory_free(path->before);
}

void path_append(Path *path, uint32_t node) {
  if (!path->count++) path->first = path->last = node;
  path->before[node] = path->last;
  path->next[path->last] = node;
  path->next[node] = path->last = node;
}

void path_cut(Path *path, uint32_t from, uint32_t to) {
  for (uint32_t node = path->next[from], after = 0; node != to; node = after, path->count--) {
    after = path->next[node];
    path->next[node] = NONE;
  }
  path->next[from] = to;
  path->before[to] = from;
}

typedef struct {
  double cost;
  uint32_t node, from;
} Visit;

typedef ARRAY(Visit) Heap;

static void heap_push(Heap *heap, Visit visit) {
  array_push(heap, visit);
  for (size_t at = heap->count - 1; at && heap->at[at].cost < heap->at[(at - 1) / 2].cost;
       at = (at - 1) / 2)
    SWAP(heap->at[at], heap->at[(at - 1) / 2]);
}

static Visit heap_pop(Heap *heap) {
  Visit least = heap->at[0];
  heap->at[0] = heap->at[--heap->count];
  for (size_t at = 0, child = 1; child < heap->count; at = child, child = 2 * at + 1) {
    child += child + 1 < heap->count && heap->at[child + 1].cost < heap->at[child].cost;
    if (heap->at[at].cost <= heap->at[child].cost) break;
    SWAP(heap->at[at], heap->at[child]);
  }
  return least;
}

// Dijkstra's search. `before` is free at the cells off the path, and holds the way back.
bool path_extend(Path *path, StepCost *cost, Goal *is_goal, void *context) {
  const Graph *graph = &path->layout->graph;
  uint8_t *is_settled = NEW(uint8_t, graph->node_count);
  Heap heap = {0};
  uint32_t goal = NONE;
  heap_push(&heap, (Visit){0, path->last, path->before[path->last]});
  while (heap.count && goal == NONE) {
    Visit visit = heap_pop(&heap);
    if (is_settled[visit.node]) continue;
    is_settled[visit.node] = true;
    path->before[visit.node] = visit.from;
    if (is_goal(context, visit.node)) goal = visit.node;
    for (uint32_t side = 0; side < graph_sides(graph, visit.node); side++) {
      uint32_t next = graph_across(graph, visit.node, side);
      if (!graph_has(graph, next) || is_settled[next] || path_has(path, next)) continue;
      double total = visit.cost + cost(context, visit.node, next);
      if (total < INFINITY) heap_push(&heap, (Visit){total, next, visit.node});
    }
  }
  Indices way = {0};
  for (uint32_t node = goal; node != NONE && node != path->last; node = path->before[node])
    array_push(&way, node);
  while (way.count) path_append(path, way.at[--way.count]);
  array_free(&way);
  array_free(&heap);
  memory_free(is_settled);
  return goal != NONE;
}
