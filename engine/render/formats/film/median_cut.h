// Chooses a few colours to stand for many, by cutting the histogram into boxes.
#pragma once

#include <stddef.h>
#include <stdint.h>

// Pixels of nearly one colour: how many, and the sum of each channel.
typedef struct {
  uint64_t count, sums[3];
} ColorCell;

// Writes up to `most` colours, and returns how many. No cell is empty, and their order is changed.
int median_cut(ColorCell *cells, size_t count, int most, int (*colors)[3]);
