// Values between the nodes of a grid.
#pragma once

#include "base/reals.h"
#include "field/kernels.h"

// The first of the nodes that a place reads, and their weights.
static inline int grid_taps(const NodeGrid *grid, double place, int count, float weights[4]) {
  double node = clamp(floor(place), 0, count - grid->taps);
  float t = (float)(place - node);
  if (grid->taps == 3) {
    weights[0] = 0.5F * (1 - t) * (1 - t);
    weights[2] = 0.5F * t * t;
    weights[1] = 1 - weights[0] - weights[2];
    weights[3] = 0;
  } else {
    float outer = t * (t - 1) * (1.0F / 6), inner = (t + 1) * (t - 2) * 0.5F;
    memcpy(weights, (float[]){outer * (2 - t), inner * (t - 1), -inner * t, outer * (t + 1)}, 16);
  }
  return (int)node;
}

// Gives each row of nodes from `first` to `last` a value for each pixel of one column of spans.
static inline __attribute__((always_inline)) void spread_rows(const NodeGrid *grid, int taps,
                                                              double place, double step, int first,
                                                              int last, float (*rows)[SPAN]) {
  float weights[4][SPAN];
  int32_t nodes[SPAN];
  for (int i = 0; i < SPAN; i++) {
    float own[4];
    nodes[i] = grid_taps(grid, place + step * i, grid->cols, own);
    for (int k = 0; k < 4; k++) weights[k][i] = own[k];
  }
  int row = first;
#ifdef __AVX2__
  __m256i lanes =
      _mm256_sub_epi32(_mm256_loadu_si256((const __m256i *)nodes), _mm256_set1_epi32(nodes[0]));
  for (; row <= last && step >= 0 && nodes[SPAN - 1] - nodes[0] < SPAN; row++) {
    const float *from = grid->values + row * grid->cols + nodes[0];
    SpanFloats sum = {0};
    _Pragma("GCC unroll 4") for (int k = 0; k < taps; k++) sum +=
        SPAN_AT(weights[k]) * _mm256_permutevar8x32_ps(_mm256_loadu_ps(from + k), lanes);
    SPAN_AT(rows[row]) = sum;
  }
#endif
  for (; row <= last; row++)
    for (int i = 0; i < SPAN; i++) {
      float sum = 0;
      for (int k = 0; k < taps; k++)
        sum += weights[k][i] * grid->values[row * grid->cols + nodes[i] + k];
      rows[row][i] = sum;
    }
}

// `to_nodes` neither turns nor shears, so the rows and the columns are interpolated apart.
static inline __attribute__((always_inline)) void read_pixels(const NodeGrid *grid, int taps,
                                                              const Samples *samples,
                                                              Matrix to_nodes, float *values) {
  float rows[GRID_MOST_SIDE][SPAN], weights[TILE_ROWS][4];
  int nodes[TILE_ROWS];
  for (int row = 0; row < TILE_ROWS; row++)
    nodes[row] = grid_taps(grid, to_nodes.yy * (samples->top + row + 0.5) + to_nodes.dy, grid->rows,
                           weights[row]);
  const PixelSpan *span = samples->spans, *end = span + samples->count / SPAN;
  while (span < end) {
    const PixelSpan *next = span;
    int first = grid->rows, last = 0;
    for (; next < end && next->col == span->col; next++) {
      first = nodes[next->row] < first ? nodes[next->row] : first;
      last = nodes[next->row] > last ? nodes[next->row] : last;
    }
    spread_rows(grid, taps, to_nodes.xx * (samples->left + span->col + 0.5) + to_nodes.dx,
                to_nodes.xx, first, last + taps - 1, rows);
    for (; span < next; span++, values += SPAN) {
      SpanFloats sum = {0};
      _Pragma("GCC unroll 4") for (int k = 0; k < taps; k++) sum +=
          weights[span->row][k] * SPAN_AT(rows[nodes[span->row] + k]);
      SPAN_AT(values) = sum;
    }
  }
}

void LANES_NAME(grid_read_pixels)(const NodeGrid *grid, const Samples *samples, Matrix to_nodes,
                                  float *values) {
  if (grid->taps == 3)
    read_pixels(grid, 3, samples, to_nodes, values);
  else
    read_pixels(grid, 4, samples, to_nodes, values);
}

static inline RealMask spline_taps(Reals place, int count, Reals weights[3]) {
  RealMask node = __builtin_convertvector(reals_clamp(place, 0, count - 3), RealMask);
  Reals t = place - __builtin_convertvector(node, Reals);
  weights[0] = 0.5F * (1 - t) * (1 - t);
  weights[2] = 0.5F * t * t;
  weights[1] = 1 - weights[0] - weights[2];
  return node;
}

void LANES_NAME(grid_read_points)(const NodeGrid *grid, const Samples *samples, Matrix to_nodes,
                                  float *values) {
  typedef float Four __attribute__((vector_size(16), aligned(4)));
  Vec origin = matrix_apply(&to_nodes, samples->origin);
  for (size_t at = 0; at < samples->count; at += REALS) {
    Reals across[3], down[3];
    float columns[3][REALS];
    RealMask first =
        spline_taps(reals_load(samples->near_x + at) * (float)to_nodes.xx + (float)origin.x,
                    grid->cols, across) +
        spline_taps(reals_load(samples->near_y + at) * (float)to_nodes.yy + (float)origin.y,
                    grid->rows, down) *
            grid->cols;
    _Pragma("GCC unroll 16") for (int i = 0; i < REALS; i++) {
      const float *from = grid->values + first[i];
      Four sum = *(const Four *)from * down[0][i] +
                 *(const Four *)(from + grid->cols) * down[1][i] +
                 *(const Four *)(from + 2 * grid->cols) * down[2][i];
      for (int k = 0; k < 3; k++) columns[k][i] = sum[k];
    }
    reals_store(values + at, reals_load(columns[0]) * across[0] +
                                 reals_load(columns[1]) * across[1] +
                                 reals_load(columns[2]) * across[2]);
  }
}

Interval LANES_NAME(floats_extent)(const float *values, size_t count) {
  Reals low = reals_of(*values), high = low;
  size_t at = 0;
  for (; at + REALS <= count; at += REALS) {
    low = reals_lesser(reals_load(values + at), low);
    high = reals_greater(reals_load(values + at), high);
  }
  Interval all = interval_of(*values);
  for (int i = 0; i < REALS; i++)
    all = (Interval){lesser(all.low, low[i]), greater(all.high, high[i]), false};
  for (; at < count; at++)
    all = (Interval){lesser(all.low, values[at]), greater(all.high, values[at]), false};
  return all;
}
