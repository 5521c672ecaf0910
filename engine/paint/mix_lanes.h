// Mixing tones. Oklab is linear in the cube roots of the cones' responses, so those are mixed.
#pragma once

#include "paint/kernels.h"
#include "paint/lanes.h"

#ifdef SINGLES
// For a number from 0 to 1. Dividing a float's bits by -3 roughly gives the root's inverse, which
// Newton's method then refines without dividing.
static inline Vector cube_root(Vector value) {
  value = vector_greater(value, vector_of(1e-12));
  Vector third = __builtin_convertvector((VectorMask)value, Vector) * K(1.0 / 3);
  Vector inverse = (Vector)(0x54a21d2a - __builtin_convertvector(third, VectorMask)),
         scaled = value * K(1.0 / 3);
  for (int i = 0; i < 3; i++) inverse *= K(4.0 / 3) - scaled * inverse * (inverse * inverse);
  return value * inverse * inverse;
}
#else
#define cube_root LANES_SLEEF(cbrt, u35)
#endif

// The fifth root of a number from 0.008 to 1, by one step of Halley's method from its fourth root.
static inline Vector fifth_root(Vector value) {
  Vector root = vector_sqrt(vector_sqrt(value));
  root *= K(1.2) - K(0.2) * root;
  Vector fifth = root * root * (root * root) * root;
  return root * (2 * fifth + 3 * value) / (3 * fifth + 2 * value);
}

static inline Vector decoded(Vector channel) {
  Vector square = (channel + K(0.055)) * K(1 / 1.055);
  square *= square;
  return vector_pick(channel > K(0.04045), square * fifth_root(square), channel * K(1 / 12.92));
}

// The power 5/12 is that of a cube root, times its own fourth root.
static inline Vector encoded(Vector light) {
  Vector root = cube_root(vector_clamp(light, K(0.003), 1));
  return vector_pick(light > K(0.0031308),
                     K(1.055) * root * vector_sqrt(vector_sqrt(root)) - K(0.055), light * K(12.92));
}

static inline ColorVectors to_cones(const Tone *tones) {
  ColorVectors c = colors_load(tones);
  Vector r = decoded(c.channels[0]), g = decoded(c.channels[1]), b = decoded(c.channels[2]);
  return (ColorVectors){
      {cube_root(K(0.4122214708) * r + K(0.5363325363) * g + K(0.0514459929) * b),
       cube_root(K(0.2119034982) * r + K(0.6806995451) * g + K(0.1073969566) * b),
       cube_root(K(0.0883024619) * r + K(0.2817188376) * g + K(0.6299787005) * b)},
      c.alpha};
}

static inline ColorVectors mixed(const ColorVectors cones[2], Vector t) {
  Vector alpha = cones[0].alpha + (cones[1].alpha - cones[0].alpha) * t, cubes[3];
  Vector weight = t * cones[1].alpha / vector_greater(alpha, vector_of(1e-12));
  _Pragma("GCC unroll 3") for (int i = 0; i < 3; i++) {
    Vector root = cones[0].channels[i] + (cones[1].channels[i] - cones[0].channels[i]) * weight;
    cubes[i] = root * root * root;
  }
  Vector l = cubes[0], m = cubes[1], s = cubes[2];
  return (ColorVectors){{encoded(K(4.0767416621) * l - K(3.3077115913) * m + K(0.2309699292) * s),
                         encoded(K(-1.2684380046) * l + K(2.6097574011) * m - K(0.3413193965) * s),
                         encoded(K(-0.0041960863) * l - K(0.7034186147) * m + K(1.707614701) * s)},
                        alpha};
}

void VECTOR_NAME(tones_mix)(const Tone *from, const Tone *to, const void *shares, size_t count,
                            Tone *tones) {
  enum { ALL = (1 << WIDTH) - 1 };
  const Tone *ends[] = {from, to}, *known[] = {NULL, NULL};
  ColorVectors cones[2] = {0};
  for (size_t at = 0; at < count; at += WIDTH) {
    Vector t = vector_clamp(vector_load((const Scalar *)shares + at), 0, 1);
    unsigned firsts = vector_bits(t == 0), seconds = vector_bits(t == 1);
    if (firsts == ALL || seconds == ALL) {
      memcpy(tones + at, ends[seconds == ALL] + at, WIDTH * sizeof(Tone));
      continue;
    }
    if ((firsts | seconds) != ALL) {
      // One end is often a plain colour.
      for (int i = 0; i < 2; i++)
        if (!known[i] ||
            memcmp((const void *)known[i], (const void *)(ends[i] + at), WIDTH * sizeof(Tone)) != 0)
          cones[i] = to_cones(known[i] = ends[i] + at);
      colors_store(tones + at, mixed(cones, t));
    }
    for (unsigned bits = firsts | seconds; bits; bits &= bits - 1) {
      size_t i = (size_t)__builtin_ctz(bits);
      tones[at + i] = ends[seconds >> i & 1][at + i];
    }
  }
}
