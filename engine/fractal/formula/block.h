// Complex numbers laid out for vector instructions: all the real parts, then all the imaginary.
#pragma once

#include "geom/vec.h"

enum { BLOCK_POINTS = 64 };

typedef struct __attribute__((aligned(64))) {
  double x[BLOCK_POINTS], y[BLOCK_POINTS];
} Block;

static inline Vec block_get(const Block *block, int index) {
  return (Vec){block->x[index], block->y[index]};
}

static inline void block_put(Block *block, int index, Vec value) {
  block->x[index] = value.x;
  block->y[index] = value.y;
}
