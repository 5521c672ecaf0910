// Tones to and from vectors, of doubles or of floats. See base/vector.h.
#pragma once

#include "base/vector.h"
#include "paint/paint.h"

// Each runs from 0 to TONE_FULL, and is premultiplied.
typedef struct {
  Vector blue, green, red, alpha;
} ToneVectors;

#ifdef SINGLES
#if LANES == 8
#define EVEN_WORDS 0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30
#define ODD_WORDS 1, 3, 5, 7, 9, 11, 13, 15, 17, 19, 21, 23, 25, 27, 29, 31
#define FIRST_PAIRS 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23
#define LAST_PAIRS 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31
#elif LANES == 4
#define EVEN_WORDS 0, 2, 4, 6, 8, 10, 12, 14
#define ODD_WORDS 1, 3, 5, 7, 9, 11, 13, 15
#define FIRST_PAIRS 0, 8, 1, 9, 2, 10, 3, 11
#define LAST_PAIRS 4, 12, 5, 13, 6, 14, 7, 15
#else
#define EVEN_WORDS 0, 2, 4, 6
#define ODD_WORDS 1, 3, 5, 7
#define FIRST_PAIRS 0, 4, 1, 5
#define LAST_PAIRS 2, 6, 3, 7
#endif

typedef Reals __attribute__((aligned(4), may_alias)) ToneWords;

static inline void tones_store(Tone *tones, Vector red, Vector green, Vector blue, Vector alpha) {
  const float rounder = 0x1p23F; // Adding it leaves a whole number in the low bits.
  Reals low = (Reals)((RealBits)(green + rounder) << 16 | ((RealBits)(blue + rounder) & 0xffff));
  Reals high = (Reals)((RealBits)(alpha + rounder) << 16 | ((RealBits)(red + rounder) & 0xffff));
  ((ToneWords *)tones)[0] = __builtin_shufflevector(low, high, FIRST_PAIRS);
  ((ToneWords *)tones)[1] = __builtin_shufflevector(low, high, LAST_PAIRS);
}

static inline ToneVectors tones_load(const Tone *tones) {
  Reals first = ((const ToneWords *)tones)[0], last = ((const ToneWords *)tones)[1];
  RealBits low = (RealBits)__builtin_shufflevector(first, last, EVEN_WORDS),
           high = (RealBits)__builtin_shufflevector(first, last, ODD_WORDS);
  return (ToneVectors){__builtin_convertvector((RealMask)(low & 0xffff), Reals),
                       __builtin_convertvector((RealMask)(low >> 16), Reals),
                       __builtin_convertvector((RealMask)(high & 0xffff), Reals),
                       __builtin_convertvector((RealMask)(high >> 16), Reals)};
}
#else
typedef uint64_t ToneWords __attribute__((vector_size(LANES * 8), aligned(8), may_alias));

static inline void tones_store(Tone *tones, Vector red, Vector green, Vector blue, Vector alpha) {
  const double rounder = 0x1p52; // Adding it leaves a whole number in the low bits.
  *(ToneWords *)tones =
      (ToneWords)(alpha + rounder) << 48 | ((ToneWords)(red + rounder) & 0xffff) << 32 |
      ((ToneWords)(green + rounder) & 0xffff) << 16 | ((ToneWords)(blue + rounder) & 0xffff);
}

static inline ToneVectors tones_load(const Tone *tones) {
  const double rounder = 0x1p52;
  ToneWords packed = *(const ToneWords *)tones, high = (ToneWords)lanes_of(rounder);
  return (ToneVectors){(Lanes)((packed & 0xffff) | high) - rounder,
                       (Lanes)((packed >> 16 & 0xffff) | high) - rounder,
                       (Lanes)((packed >> 32 & 0xffff) | high) - rounder,
                       (Lanes)(packed >> 48 | high) - rounder};
}
#endif

typedef struct {
  Vector channels[3]; // Red, green and blue, from 0 to 1, with the alpha not multiplied in.
  Vector alpha;
} ColorVectors;

static inline ColorVectors colors_load(const Tone *tones) {
  ToneVectors all = tones_load(tones);
  Vector rate = 1 / vector_greater(all.alpha, vector_of(1));
  return (ColorVectors){{all.red * rate, all.green * rate, all.blue * rate},
                        all.alpha * K(1.0 / TONE_FULL)};
}

static inline void colors_store(Tone *tones, ColorVectors colors) {
  Vector alpha = colors.alpha * K(TONE_FULL);
  tones_store(tones, vector_clamp(colors.channels[0], 0, 1) * alpha,
              vector_clamp(colors.channels[1], 0, 1) * alpha,
              vector_clamp(colors.channels[2], 0, 1) * alpha, alpha);
}
