// Disjoint sets of indices, by union and find.
#pragma once

#include <stdbool.h>

#include "base/array.h"

// Each index in a group of its own. The caller frees the table.
static inline uint32_t *groups_new(size_t count) {
  uint32_t *parents = NEW(uint32_t, count);
  for (uint32_t i = 0; i < count; i++) parents[i] = i;
  return parents;
}

static inline uint32_t groups_find(uint32_t *parents, uint32_t index) {
  while (parents[index] != index) index = parents[index] = parents[parents[index]];
  return index;
}

// False when the two were already in one group.
static inline bool groups_join(uint32_t *parents, uint32_t a, uint32_t b) {
  a = groups_find(parents, a);
  b = groups_find(parents, b);
  parents[a > b ? a : b] = a > b ? b : a;
  return a != b;
}
