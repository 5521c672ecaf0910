// Where samples lie, and values between those of a lattice.
#pragma once

#include "base/lanes.h"
#include "field/kernels.h"

void LANES_NAME(samples_place)(const Samples *samples, double *x, double *y) {
  static const double CENTRES[SPAN] = {0.5, 1.5, 2.5, 3.5, 4.5, 5.5, 6.5, 7.5};
  Matrix m = samples->to_page;
  for (size_t at = 0; at < samples->count; at += SPAN) {
    PixelSpan span = samples->spans[at / SPAN];
    double row = samples->top + span.row + 0.5;
    for (size_t i = 0; i < SPAN; i += LANES) {
      Lanes col = lanes_load(CENTRES + i) + (double)(samples->left + span.col);
      lanes_store(x + at + i, m.xx * col + m.xy * row + m.dx);
      lanes_store(y + at + i, m.yx * col + m.yy * row + m.dy);
    }
  }
}

Box LANES_NAME(samples_box)(const Samples *samples, size_t first, size_t end) {
  Lanes left = lanes_of(INFINITY), top = left, right = -left, bottom = right;
  for (size_t i = first; i < end; i += LANES) {
    Lanes x = lanes_load(samples->x + i), y = lanes_load(samples->y + i);
    left = lanes_lesser(x, left);
    top = lanes_lesser(y, top);
    right = lanes_greater(x, right);
    bottom = lanes_greater(y, bottom);
  }
  Box box = BOX_EMPTY;
  for (int i = 0; i < LANES; i++) box = box_union(box, (Box){left[i], top[i], right[i], bottom[i]});
  return box;
}

// Lagrange's cubic through four lattice points, for a pixel that lies between the middle two.
typedef struct {
  int first;
  double weights[4];
} Cubic;

static inline Cubic cubic_at(int pixel, int step, int origin) {
  int past = pixel & (step - 1);
  double t = (double)past / step, outer = t * (t - 1) * (1.0 / 6), inner = (t + 1) * (t - 2) * 0.5;
  return (Cubic){((pixel - past) / step) - 1 - origin,
                 {outer * (2 - t), inner * (t - 1), -inner * t, outer * (t + 1)}};
}

void LANES_NAME(lattice_interpolate)(const Lattice *lattice, const Samples *samples,
                                     double *values) {
  double rows[TILE_ROWS / 2 + 5][TILE_COLS]; // The lattice's rows, with a value for every pixel.
  Cubic down[TILE_ROWS];
  for (int col = 0; col < TILE_COLS; col++) {
    Cubic across = cubic_at(samples->left + col, lattice->step, lattice->left);
    if (across.first < 0 || across.first + 4 > lattice->cols) continue;
    const double *w = across.weights, *from = lattice->values + across.first;
    for (int row = 0; row < lattice->rows; row++, from += lattice->cols)
      rows[row][col] = w[0] * from[0] + w[1] * from[1] + (w[2] * from[2] + w[3] * from[3]);
  }
  for (int row = 0; row < TILE_ROWS; row++)
    down[row] = cubic_at(samples->top + row, lattice->step, lattice->top);
  for (size_t at = 0; at < samples->count; at += SPAN) {
    PixelSpan span = samples->spans[at / SPAN];
    const Cubic *cubic = &down[span.row];
    for (size_t i = 0; i < SPAN; i += LANES) {
      Lanes sum = {0};
      for (int k = 0; k < 4; k++)
        sum += cubic->weights[k] * lanes_load(&rows[cubic->first + k][span.col + i]);
      lanes_store(values + at + i, sum);
    }
  }
}
