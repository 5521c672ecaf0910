// A block, a vector at a time. `first` is a multiple of LANES.
#pragma once

#include "base/lanes.h"
#include "fractal/formula/block.h"

static inline Complexes block_load(const Block *block, int first) {
  return (Complexes){*(const Lanes *)&block->x[first], *(const Lanes *)&block->y[first]};
}

static inline void block_store(Block *block, int first, Complexes values) {
  *(Lanes *)&block->x[first] = values.x;
  *(Lanes *)&block->y[first] = values.y;
}
