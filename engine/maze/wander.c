#include "maze/wander.h"

const char *const WANDER_NAMES[] = {"right_hand", "left_hand", "depth_first", NULL};

// The side that a hand first rests on: a door, or else any wall.
static uint32_t first_wall(const Maze *maze, uint32_t node) {
  uint32_t wall = 0;
  for (uint32_t side = graph_sides(&maze->graph, node); side-- > 0;) {
    if (maze_is_door(maze, node, side)) return side;
    if (!graph_is_open(&maze->graph, node, side)) wall = side;
  }
  return wall;
}

// Sides are numbered clockwise, so the right hand takes the open side before the one it came by.
// Each step has one possible step before it, so a walk that circles must repeat its very first.
static void follow_wall(const Maze *maze, bool right, uint32_t to, Indices *walk) {
  const Graph *graph = &maze->graph;
  uint32_t node = walk->at[0];
  if (graph_degree(graph, node) == 0) return;
  uint32_t side = first_wall(maze, node);
  for (uint32_t first_side = NONE; node != to;) {
    uint32_t sides = graph_sides(graph, node);
    do side = (side + (right ? sides - 1 : 1)) % sides;
    while (!graph_is_open(graph, node, side));
    if (node == walk->at[0] && side == first_side) return;
    if (first_side == NONE) first_side = side;
    Link last = graph_last_step(graph, node, side);
    side = graph_back(graph, last.node, last.side);
    array_push(walk, node = graph_across(graph, last.node, last.side));
  }
}

static void explore(const Maze *maze, uint32_t to, Indices *walk) {
  const Graph *graph = &maze->graph;
  Random random = random_from(~maze->spec.seed);
  bool *seen = NEW(bool, graph->node_count);
  Indices stack = {0};
  array_push(&stack, walk->at[0]);
  while (stack.count && array_last(&stack) != to) {
    uint32_t node = array_last(&stack);
    uint32_t chosen = NONE;
    seen[node] = true;
    for (uint32_t side = 0, count = 0; side < graph_sides(graph, node); side++) {
      uint32_t next = graph_follow(graph, node, side);
      if (next != NONE && !seen[next] && random_below(&random, ++count) == 0) chosen = next;
    }
    if (chosen == NONE)
      stack.count--;
    else
      array_push(&stack, chosen);
    if (stack.count) array_push(walk, array_last(&stack));
  }
  array_free(&stack);
  memory_free(seen);
}

Indices wander_walk(const Maze *maze, WanderMethod method, uint32_t from, uint32_t to) {
  Indices walk = {0};
  if (from == NONE) return walk;
  array_push(&walk, from);
  if (method == WANDER_DEPTH_FIRST)
    explore(maze, to, &walk);
  else
    follow_wall(maze, method == WANDER_RIGHT_HAND, to, &walk);
  return walk;
}

WalkSummary wander_summarise(const Maze *maze, const uint32_t *walk, size_t count) {
  enum { UNSEEN, LEFT_BEHIND, ON_ROUTE };
  WalkSummary summary = {0};
  Indices *route = &summary.route;
  array_reserve(route, 1);
  uint8_t *states = NEW(uint8_t, maze->graph.node_count);
  for (size_t i = 0; i < count; i++) {
    uint32_t node = walk[i];
    if (states[node] == UNSEEN) array_push(&summary.visited, node);
    if (states[node] != ON_ROUTE) array_push(route, node);
    states[node] = ON_ROUTE;
    while (array_last(route) != node) states[route->at[--route->count]] = LEFT_BEHIND;
  }
  for (size_t i = 0; i < summary.visited.count; i++)
    if (states[summary.visited.at[i]] == LEFT_BEHIND)
      array_push(&summary.dead_ends, summary.visited.at[i]);
  memory_free(states);
  return summary;
}
