// A path through a layout's cells that visits none twice, and the ways to change one.
#pragma once

#include "base/random.h"
#include "maze/layout.h"

typedef struct {
  const Layout *layout;
  uint32_t *next, *before; // By node. NONE off the path. At an end, the node itself.
  uint32_t first, last;
  size_t count;
  Random random;
} Path;

// An empty one.
Path path_new(const Layout *layout, uint64_t seed);
void path_clear(Path *path);
void path_free(Path *path);

static inline bool path_has(const Path *path, uint32_t node) {
  return path->next[node] != NONE;
}

void path_append(Path *path, uint32_t node);

// Takes out the cells between two, and links those directly.
void path_cut(Path *path, uint32_t from, uint32_t to);

// The cost of a step, or infinity for one that may not be taken.
typedef double StepCost(void *context, uint32_t from, uint32_t to);
typedef bool Goal(void *context, uint32_t node);

// Continues it by the cheapest way to a goal, through cells that it does not have yet. False, with
// no change, if there is none.
bool path_extend(Path *path, StepCost *cost, Goal *is_goal, void *context);

// Lengthens it by detours, until it has `most` cells or a twentieth more, or no more can be found.
// With `may_use`, they take and give up only the cells that are true there.
void path_lengthen(Path *path, const bool *may_use, size_t most);
