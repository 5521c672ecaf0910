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
  Vec per_unit; // Columns and rows.
} ToneMap;

// Takes over `tones`, which is room for them all, or NULL for a file.
ToneMap tone_map_new(Box box, size_t cols, size_t rows, Tone *tones);
void tone_map_free(ToneMap *map);

// Stores TONE_MAP_TILE rows from a multiple of that on, or as many as are left.
void tone_map_store(const ToneMap *map, size_t first_row, const Tone *tones);

// The mean over a square about `size` across, from any thread. Clear outside the box.
Tone tone_map_sample(const ToneMap *map, Vec point, double size);

// The same for many points, with squares a pixel across. The last bits may differ.
void tone_map_shade(const ToneMap *map, const Samples *samples, Tone *tones);
