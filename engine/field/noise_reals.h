// The noise of noise_lanes.h for painting. Places are floats from an origin nearby, and only that
// origin is placed in each octave's lattice with doubles.
#pragma once

#include "base/reals.h"
#include "field/kernels.h"

enum { NOISE_BATCH = 384 };

// One octave as seen from the origin.
typedef struct {
  Matrix to_lattice; // From near places. The origin lies in the cell from (0, 0) to (1, 1).
  uint32_t hash;     // Of that cell.
  float strength;
} LocalOctave;

// `to_octave` leads from near places to the first octave's own.
static void localise(const Octaves *all, Matrix to_octave, int end, LocalOctave *local) {
  static const Matrix TURN = {1.6, 1.2, -1.2, 1.6, 0, 0},
                      SKEW = {1 + NOISE_SKEW, NOISE_SKEW, NOISE_SKEW, 1 + NOISE_SKEW, 0, 0};
  for (int i = 0; i < end; i++, to_octave = matrix_then(to_octave, TURN)) {
    const Octave *octave = &all->at[i];
    Matrix m = matrix_then(
        matrix_then(to_octave, (Matrix){1, 0, 0, 1, octave->shift.x, octave->shift.y}), SKEW);
    double col = floor(clamp(m.dx, -1e15, 1e15)), row = floor(clamp(m.dy, -1e15, 1e15));
    m.dx -= col;
    m.dy -= row;
    local[i] = (LocalOctave){m,
                             octave->seed + (uint32_t)(int64_t)col * NOISE_PER_COL +
                                 (uint32_t)(int64_t)row * NOISE_PER_ROW,
                             (float)(99 * all->gain * octave->strength)};
  }
}

static inline Reals corner(RealBits hash, Reals x, Reals y) {
  hash = (hash ^ hash >> 16) * 0x7feb352d;
  hash = (hash ^ hash >> 15) * 0x846ca68b;
  Reals t = __builtin_convertvector((RealMask)hash >> 8, Reals) * 0x1p-23F, square = t * t;
  Reals fade = reals_greater(0.5F - x * x - y * y, reals_of(0));
  fade *= fade;
  Reals size = fade * fade * (x + t * (y + y - t * x)) / (1 + square);
  return (Reals)((RealBits)size ^ (hash << 24 & 0x80000000));
}

static void add_octave(const LocalOctave *octave, const float *xs, const float *ys, size_t count,
                       float *heights) {
  const Matrix *m = &octave->to_lattice;
  const float xx = (float)m->xx, xy = (float)m->xy, yx = (float)m->yx, yy = (float)m->yy,
              dx = (float)m->dx, dy = (float)m->dy, strength = octave->strength,
              rounder = 0x1.8p23F;
  // Adding `rounder` leaves a whole number in the low bits, and a constant in the high ones.
  const uint32_t first = octave->hash - 0x4b400000 * (NOISE_PER_COL + NOISE_PER_ROW);
  for (size_t i = 0; i < count; i += REALS) {
    Reals x = reals_load(xs + i), y = reals_load(ys + i), u = xx * x + xy * y + dx,
          v = yx * x + yy * y + dy;
    Reals col = u - 0.5F + rounder, row = v - 0.5F + rounder;
    RealBits hash = (RealBits)col * NOISE_PER_COL + (RealBits)row * NOISE_PER_ROW + first;
    u -= col - rounder;
    v -= row - rounder;
    Reals back = (u + v) * NOISE_UNSKEW;
    x = u - back;
    y = v - back;
    RealBits across = (RealBits)(u > v);
    Reals step = (Reals)(across & 0x3f800000); // 1 or 0.
    Reals sum = corner(hash, x, y) +
                corner(hash + NOISE_PER_ROW + (across & (NOISE_PER_COL - NOISE_PER_ROW)),
                       x + NOISE_UNSKEW - step, y + (NOISE_UNSKEW - 1) + step) +
                corner(hash + (NOISE_PER_COL + NOISE_PER_ROW), x + (2 * NOISE_UNSKEW - 1),
                       y + (2 * NOISE_UNSKEW - 1));
    reals_store(heights + i, reals_load(heights + i) + strength * sum);
  }
}

void LANES_NAME(noise_add_heights)(const Noise *noise, const Samples *samples, int first, int end,
                                   float *heights) {
  double f = noise->frequency;
  Matrix to_noise = {f, 0, 0, f, f * samples->origin.x, f * samples->origin.y};
  LocalOctave pushes[2][2], octaves[3][NOISE_MAX_OCTAVES];
  for (int axis = 0; axis < 2 && noise->warp != 0; axis++) {
    localise(&noise->pushes[axis], matrix_then(to_noise, (Matrix){0.6, 0, 0, 0.6, 0, 0}), 2,
             pushes[axis]);
    for (int i = 0; i < 2; i++) pushes[axis][i].strength *= (float)(0.7 * noise->warp / f);
  }
  for (int k = 0; k <= noise->other_count; k++)
    localise(k ? &noise->others[k - 1] : &noise->octaves, to_noise, end, octaves[k]);
  for (size_t at = 0; at < samples->count; at += NOISE_BATCH) {
    size_t count = samples->count - at < NOISE_BATCH ? samples->count - at : NOISE_BATCH;
    const float *places[] = {samples->near_x + at, samples->near_y + at};
    float pushed[2][NOISE_BATCH];
    for (int axis = 0; axis < 2 && noise->warp != 0; axis++) {
      places[axis] = memcpy(pushed[axis], places[axis], count * sizeof(float));
      for (int i = 0; i < 2; i++)
        add_octave(&pushes[axis][i], samples->near_x + at, samples->near_y + at, count,
                   pushed[axis]);
    }
    for (int k = 0; k <= noise->other_count; k++)
      for (int i = first; i < end; i++)
        add_octave(&octaves[k][i], places[0], places[1], count, heights + at);
  }
}

void LANES_NAME(noise_squeeze_heights)(float *heights, size_t count) {
  for (size_t i = 0; i < count; i += REALS) {
    Reals height = reals_load(heights + i);
    reals_store(heights + i,
                0.5F + 0.5F * height / reals_sqrt((float)NOISE_SQUEEZE + height * height));
  }
}
