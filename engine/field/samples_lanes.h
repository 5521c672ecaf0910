// Where samples lie.
#pragma once

#include "base/reals.h"
#include "field/kernels.h"
#include "geom/shapes.h"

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

void LANES_NAME(samples_move)(const Samples *samples, const Matrix *matrix, double *x, double *y) {
  Matrix m = *matrix;
  for (size_t i = 0; i < samples->count; i += LANES) {
    Lanes from_x = lanes_load(samples->x + i), from_y = lanes_load(samples->y + i);
    lanes_store(x + i, lanes_clamp(m.xx * from_x + m.xy * from_y + m.dx, -1e15, 1e15));
    lanes_store(y + i, lanes_clamp(m.yx * from_x + m.yy * from_y + m.dy, -1e15, 1e15));
  }
}

void LANES_NAME(samples_push)(const double *places, const double *pushes, size_t count,
                              double *out) {
  for (size_t i = 0; i < count; i += LANES) {
    Lanes push = lanes_load(pushes + i);
    push = (Lanes)((LaneMask)lanes_clamp(push, -COORDINATE_LIMIT, COORDINATE_LIMIT) &
                   (push <= INFINITY));
    lanes_store(out + i, lanes_load(places + i) - push);
  }
}

void LANES_NAME(samples_place_near)(const Samples *samples, float *x, float *y) {
  Matrix m = samples->to_page;
  Vec first =
      vec_sub(matrix_apply(&m, (Vec){samples->left + 0.5, samples->top + 0.5}), samples->origin);
  float across[2][TILE_COLS];
  for (int col = 0; col < TILE_COLS; col++) {
    across[0][col] = (float)(first.x + m.xx * col);
    across[1][col] = (float)(first.y + m.yx * col);
  }
  for (size_t at = 0; at < samples->count; at += SPAN) {
    PixelSpan span = samples->spans[at / SPAN];
    SPAN_AT(x + at) = SPAN_AT(&across[0][span.col]) + (float)(m.xy * span.row);
    SPAN_AT(y + at) = SPAN_AT(&across[1][span.col]) + (float)(m.yy * span.row);
  }
}

void LANES_NAME(convert)(Operand from, bool from_doubles, size_t count, bool to_doubles, void *to) {
  typedef float Half __attribute__((vector_size(LANES * 4), aligned(4)));
  for (size_t i = 0; i < count; i += LANES) {
    Lanes value = from_doubles
                      ? lanes_load((const double *)from.at + i)
                      : __builtin_convertvector(*(const Half *)((const float *)from.at + i), Lanes);
    value = value * from.scale + from.offset;
    if (to_doubles)
      lanes_store((double *)to + i, value);
    else
      *(Half *)((float *)to + i) = __builtin_convertvector(value, Half);
  }
}

// A parabola along each axis, through the pixel's centre and its two neighbours.
void LANES_NAME(subsamples_interpolate)(const Samples *samples, const float *centres, float *out) {
  int each = samples->side * samples->side;
  float us[SUBSAMPLES_MAX], vs[SUBSAMPLES_MAX];
  for (int k = 0; k < each; k++) {
    us[k] = (float)subsample_offset(samples->side, k).x;
    vs[k] = (float)subsample_offset(samples->side, k).y;
  }
  const Neighbors *pixel = samples->neighbors;
  for (size_t at = 0; at < samples->count; at += (size_t)each * GROUP) {
    for (size_t lane = 0; lane < GROUP; lane += REALS) {
      Reals own = {0}, left = {0}, right = {0}, above = {0}, below = {0};
      _Pragma("GCC unroll 16") for (int i = 0; i < REALS; i++, pixel++) {
        own[i] = centres[pixel->own];
        left[i] = centres[pixel->left];
        right[i] = centres[pixel->right];
        above[i] = centres[pixel->above];
        below[i] = centres[pixel->below];
      }
      Reals slope_x = (right - left) * 0.5F, bend_x = (right + left) * 0.5F - own;
      Reals slope_y = (below - above) * 0.5F, bend_y = (below + above) * 0.5F - own;
      for (int k = 0; k < each; k++)
        reals_store(out + at + (size_t)k * GROUP + lane,
                    own + (slope_x + bend_x * us[k]) * us[k] + (slope_y + bend_y * vs[k]) * vs[k]);
    }
  }
}

// Touching counts as lying between.
void LANES_NAME(items_spread)(const Edge *const *edges, size_t count, Vec from, double number,
                              const Samples *samples, size_t first, size_t end, double *values) {
  for (size_t i = first; i < end; i += LANES) {
    Lanes old = lanes_load(values + i);
    LaneMask takes = old == (double)NOT_KNOWN;
    if (!lanes_any(takes)) continue;
    Lanes x = lanes_load(samples->x + i) - from.x, y = lanes_load(samples->y + i) - from.y;
    for (size_t k = 0; k < count; k++) {
      Vec a = vec_sub(edges[k]->from, from), b = vec_sub(edges[k]->to, from), along = vec_sub(b, a);
      takes &= ((along.x * (y - a.y) - along.y * (x - a.x)) * vec_cross(a, along) > 0) |
               ((x * a.y - y * a.x) * (x * b.y - y * b.x) > 0);
    }
    lanes_store(values + i, lanes_pick(takes, lanes_of(number), old));
  }
}
