// The exact simplex noise, on vectors. Places are doubles, and what lies within one triangle is
// floats.
#pragma once

#include "base/lanes.h"
#include "field/kernels.h"

typedef float Floats __attribute__((vector_size(LANES * 4)));
typedef uint32_t Words __attribute__((vector_size(LANES * 4)));
typedef int32_t Signed __attribute__((vector_size(LANES * 4)));

// What one corner adds: a slope in a direction chosen by its hash, fading with distance.
static inline Floats corner(Words hash, Floats x, Floats y) {
  hash = (hash ^ hash >> 16) * 0x7feb352d;
  hash = (hash ^ hash >> 15) * 0x846ca68b;
  Floats t = __builtin_convertvector((Signed)hash >> 8, Floats) * 0x1p-23F;
  Floats slope = ((1 - t * t) * x + 2 * t * y) / (1 + t * t);
  Floats fade = 0.5F - x * x - y * y;
  Floats squared = fade * fade;
  return (Floats)(((Words)(squared * squared * slope) ^ (hash >> 7) << 31) & (Words)(fade > 0));
}

// Within about -1..1.
static inline Floats simplex(Lanes x, Lanes y, uint32_t seed) {
  const double skew = NOISE_SKEW, rounder = 0x1.8p52;
  const float unskew = NOISE_UNSKEW;
  const uint32_t per_col = NOISE_PER_COL, per_row = NOISE_PER_ROW;
  Lanes u = x + (x + y) * skew, v = y + (x + y) * skew;
  Lanes col = u - 0.5 + rounder, row = v - 0.5 + rounder; // Their low bits are now whole numbers.
  Words hash = __builtin_convertvector((LaneMask)col, Words) * per_col +
               __builtin_convertvector((LaneMask)row, Words) * per_row + seed;
  Floats du = __builtin_convertvector(u - (col - rounder), Floats);
  Floats dv = __builtin_convertvector(v - (row - rounder), Floats);
  Floats dx = du - (du + dv) * unskew, dy = dv - (du + dv) * unskew;
  Signed across = du > dv;
  Floats step = -__builtin_convertvector(across, Floats);
  return 99 * (corner(hash, dx, dy) +
               corner(hash + (per_col & (Words)across) + (per_row & ~(Words)across),
                      dx - step + unskew, dy - (1 - step) + unskew) +
               corner(hash + per_col + per_row, dx - 1 + 2 * unskew, dy - 1 + 2 * unskew));
}

// Each octave is turned and shifted against the last, so that no lattice shows.
static inline __attribute__((always_inline)) Lanes octaves(const Octaves *all, Lanes x, Lanes y) {
  Floats sum = {0};
  for (int i = 0; i < all->count; i++) {
    const Octave *octave = &all->at[i];
    sum += octave->strength * simplex(x + octave->shift.x, y + octave->shift.y, octave->seed);
    Lanes turned = 1.6 * x - 1.2 * y;
    y = 1.2 * x + 1.6 * y;
    x = turned;
  }
  return __builtin_convertvector(sum, Lanes) * all->gain;
}

static inline Lanes heights_at(const Noise *noise, Lanes x, Lanes y) {
  x *= noise->frequency;
  y *= noise->frequency;
  if (noise->warp != 0) {
    Lanes push = octaves(&noise->pushes[0], 0.6 * x, 0.6 * y);
    y += 0.7 * noise->warp * octaves(&noise->pushes[1], 0.6 * x, 0.6 * y);
    x += 0.7 * noise->warp * push;
  }
  Lanes height = octaves(&noise->octaves, x, y);
  for (int i = 0; i < noise->other_count; i++) height += octaves(&noise->others[i], x, y);
  return height;
}

static inline Lanes squeezed(Lanes height) {
  return 0.5 + 0.5 * height / lanes_sqrt(NOISE_SQUEEZE + height * height);
}

void LANES_NAME(noise_sample)(const Field *field, const Vec *points, size_t count, double *values) {
  const Noise *noise = (const Noise *)field;
  for (size_t at = 0; at < count; at += LANES) {
    Lanes x = {0}, y = {0};
    for (size_t i = 0; i < LANES; i++) {
      Vec point = points[at + i < count ? at + i : at];
      x[i] = point.x;
      y[i] = point.y;
    }
    Lanes value = squeezed(heights_at(noise, x, y));
    for (size_t i = 0; i < LANES && at + i < count; i++) values[at + i] = value[i];
  }
}

void LANES_NAME(noise_fill)(const Noise *noise, const Samples *samples, double *values) {
  for (size_t i = 0; i < samples->count; i += LANES)
    lanes_store(values + i, squeezed(heights_at(noise, lanes_load(samples->x + i),
                                                lanes_load(samples->y + i))));
}
