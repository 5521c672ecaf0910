// Walkers that look for the way without a map. Every walk ends, whether or not it arrives.
#pragma once

#include "maze/maze.h"

typedef enum { WANDER_RIGHT_HAND, WANDER_LEFT_HAND, WANDER_DEPTH_FIRST } WanderMethod;

// In the order of WanderMethod, ending in NULL.
extern const char *const WANDER_NAMES[];

// The node after each step, `from` first.
Indices wander_walk(const Maze *maze, WanderMethod method, uint32_t from, uint32_t to);

typedef struct {
  Indices route;     // The walk without its detours.
  Indices visited;   // In the order first reached.
  Indices dead_ends; // Visited, but not on the route.
} WalkSummary;

// The caller frees the three lists.
WalkSummary wander_summarise(const Maze *maze, const uint32_t *walk, size_t count);
