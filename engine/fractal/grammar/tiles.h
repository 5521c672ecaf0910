// Fractal tiles by substitution: each letter of a square pattern takes a flipped or turned copy of
// the whole grid so far.
#pragma once

#include <stdbool.h>

#include "base/array.h"

// A letter's place here has a bit for each of its colours: red 1, green 2 and blue 4. X is empty.
#define TILE_LETTERS "KRGYBMCW"

typedef struct {
  size_t side;
  uint8_t *filled; // Row by row. The caller frees it.
} Tiles;

// `pattern` has side x side letters. Iteration 0 is the pattern itself.
Tiles tiles_make(const char *pattern, size_t side, int iterations);

// Whether all the filled cells can reach each other in four directions.
bool tiles_are_connected(const Tiles *tiles);
