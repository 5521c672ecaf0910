// A finished picture of tones. One that is too large for memory lies in a temporary file.
#pragma once

#include <stdio.h>

#include "paint/paint.h"

enum { PRINT_TILE = 64 };

// A zeroed Print is empty.
typedef struct {
  Box box;
  size_t cols, rows;
  Tone *tones; // Or NULL, with a file of square tiles.
  FILE *file;
  uint64_t serial;
} Print;

Print print_new(Box box, size_t cols, size_t rows, bool in_memory);
void print_free(Print *print);

// Stores PRINT_TILE rows from a multiple of that on, or as many as are left.
void print_store(const Print *print, size_t first_row, const Tone *tones);

// The mean over a square about `size` across, from any thread. Clear outside the box.
Tone print_sample(const Print *print, Vec point, double size);
