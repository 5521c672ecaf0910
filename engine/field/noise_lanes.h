// Simplex noise on vectors. Places are doubles, and what lies within one triangle is floats.
#include "base/lanes.h"
#include "base/random.h"
#include "field/noise.h"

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
  const double skew = 0.36602540378443865, rounder = 0x1.8p52;
  const float unskew = 0.21132487F;
  const uint32_t per_col = 0x9e3779b1, per_row = 0x85ebca77;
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
static inline Lanes octaves(Lanes x, Lanes y, uint64_t seed, int count, double roughness) {
  Floats sum = {0};
  double strength = 1, power = 0;
  for (int i = 0; i < count; i++) {
    seed = random_scramble(seed + 0x9e3779b97f4a7c15);
    sum += (float)strength * simplex(x + (double)(seed >> 56) / 37,
                                     y + (double)(seed >> 48 & 255) / 41, (uint32_t)seed);
    Lanes turned = 1.6 * x - 1.2 * y;
    y = 1.2 * x + 1.6 * y;
    x = turned;
    power += strength * strength;
    strength *= roughness;
  }
  return __builtin_convertvector(sum, Lanes) * (1 / sqrt(power));
}

void LANES_NAME(noise_sample)(const Field *field, const Vec *points, size_t count, double *values) {
  const Noise *noise = (const Noise *)field;
  double frequency = 0.7 / noise->scale;
  for (size_t at = 0; at < count; at += LANES) {
    Lanes x = {0}, y = {0};
    for (size_t i = 0; i < LANES; i++) {
      Vec point = points[at + i < count ? at + i : at];
      x[i] = point.x * frequency;
      y[i] = point.y * frequency;
    }
    if (noise->warp != 0) {
      Lanes push = octaves(0.6 * x, 0.6 * y, noise->seed + 1, 2, 0.4);
      y += 0.7 * noise->warp * octaves(0.6 * x, 0.6 * y, noise->seed + 2, 2, 0.4);
      x += 0.7 * noise->warp * push;
    }
    // This squeezes the rare tall peaks into 0..1, and leaves no flat tops.
    Lanes height = octaves(x, y, noise->seed, noise->octaves, noise->roughness);
    height = 0.5 + 0.5 * height / lanes_sqrt(0.8 + height * height);
    for (size_t i = 0; i < LANES && at + i < count; i++) values[at + i] = height[i];
  }
}
