// Counting points on a grid.
#pragma once

#include "fractal/density/point_source.h"

// Sums of red, green, blue and weight. A point of full alpha weighs 1.
typedef float Cell __attribute__((vector_size(16)));

// Some rows of a grid.
typedef struct {
  size_t cols, rows, first_row;
  Cell *cells;
} Histogram;

// The same sums in half the room, in 255ths. A cell that fills up is emptied into an overflow.
typedef uint16_t PackedCell __attribute__((vector_size(8)));

typedef struct {
  Cell sums;
  uint32_t cell;
} Overflow;

typedef struct {
  size_t cols, rows, first_row;
  PackedCell *cells;
  ARRAY(Overflow) overflows; // In the order of their cells.
} PackedHistogram;

// These add the points in their order, whatever the threads. `to_grid` maps them to columns and
// rows.
void histogram_count(Histogram *histogram, const PointSource *source, size_t batches,
                     const Matrix *to_grid);
void histogram_count_packed(PackedHistogram *histogram, const PointSource *source, size_t batches,
                            const Matrix *to_grid);

// The grid's rows from `first` up to `end`, as far as it has them. The caller frees the cells.
Histogram histogram_unpack(const PackedHistogram *packed, size_t first, size_t end);
