// Counting specks on a grid, and smoothing the places where few have landed.
#pragma once

#include "fractal/density/point_source.h"

// Sums of red, green, blue and weight. A speck of full alpha weighs 1.
typedef float Grain __attribute__((vector_size(16)));

// Some rows of a grid.
typedef struct {
  size_t cols, rows, first_row;
  Grain *grains;
} Film;

// Adds the specks in their order, whatever the threads. `to_grid` maps them to columns and rows.
void film_expose(Film *film, const Spray *spray, size_t batches, const Matrix *to_grid);

// Spreads each grain over as many as 2^levels, the wider the fewer specks it has. Rows nearer to
// either end than FILM_MARGIN << levels differ from those of a taller film.
void film_smooth(Film *film, int levels);

enum { FILM_MARGIN = 2 };
