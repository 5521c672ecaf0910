// A finished picture of tones. One that is too large for memory lies in a temporary file.
#pragma once

#include <stdio.h>

#include "paint/paint.h"

enum { TONE_MAP_TILE = 64 };

// A zeroed ToneMap is empty.
typedef struct {
  Box box;
  size_t cols, rows;
  Tone *tones; // Or NULL, with a file of square tiles.
  FILE *file;
  uint64_t serial;
} ToneMap;

ToneMap tone_map_new(Box box, size_t cols, size_t rows, bool in_memory);
void tone_map_free(ToneMap *map);

// Stores TONE_MAP_TILE rows from a multiple of that on, or as many as are left.
void tone_map_store(const ToneMap *map, size_t first_row, const Tone *tones);

// The mean over a square about `size` across, from any thread. Clear outside the box.
Tone tone_map_sample(const ToneMap *map, Vec point, double size);
