// Counting points on a grid, and smoothing the places where few have landed.
#pragma once

#include "fractal/density/point_source.h"

// Sums of red, green, blue and weight. A point of full alpha weighs 1.
typedef float Cell __attribute__((vector_size(16)));

// Some rows of a grid.
typedef struct {
  size_t cols, rows, first_row;
  Cell *cells;
} Histogram;

// Adds the points in their order, whatever the threads. `to_grid` maps them to columns and rows.
void histogram_count(Histogram *histogram, const PointSource *source, size_t batches,
                     const Matrix *to_grid);

// Spreads each cell over as many as 2^levels, the wider the fewer points it has. Rows nearer to
// either end than HISTOGRAM_MARGIN << levels differ from those of a taller histogram.
void histogram_smooth(Histogram *histogram, int levels);

enum { HISTOGRAM_MARGIN = 2 };
