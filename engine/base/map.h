// A hash map from 64-bit keys to indices. A zeroed one is empty.
#pragma once

#include "base/array.h"

typedef struct __attribute__((packed, aligned(4))) {
  uint64_t key;
  uint32_t value; // NONE marks a free slot.
} MapSlot;

typedef struct {
  MapSlot *slots;
  size_t capacity, count;
} Map;

static inline uint64_t map_pair(uint32_t high, uint32_t low) {
  return (uint64_t)high << 32 | low;
}

// The key's value, or NONE.
uint32_t map_get(const Map *map, uint64_t key);

// Stores `value`, which is not NONE, and returns the value that it replaces, or NONE.
uint32_t map_put(Map *map, uint64_t key, uint32_t value);
void map_free(Map *map);
