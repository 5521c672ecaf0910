// Tones from vectors, as wide as the including file is compiled for.
#pragma once

#include "base/lanes.h"
#include "paint/paint.h"

// Each channel runs from 0 to TONE_FULL, and is premultiplied.
static inline void tones_store(Tone *tones, Lanes red, Lanes green, Lanes blue, Lanes alpha) {
  typedef uint64_t Packed __attribute__((vector_size(LANES * 8)));
  const double rounder = 0x1p52; // Adding it leaves a whole number in the low bits.
  Packed packed = (Packed)(alpha + rounder) << 48 | ((Packed)(red + rounder) & 0xffff) << 32 |
                  ((Packed)(green + rounder) & 0xffff) << 16 | ((Packed)(blue + rounder) & 0xffff);
  memcpy(tones, &packed, sizeof packed);
}

typedef struct {
  Lanes channels[3]; // Red, green and blue, from 0 to 1, with the alpha not multiplied in.
  Lanes alpha;
} LaneColors;

static inline LaneColors tones_load(const Tone *tones) {
  typedef uint64_t Packed __attribute__((vector_size(LANES * 8)));
  const double rounder = 0x1p52;
  Packed packed, high = (Packed)lanes_of(rounder);
  memcpy(&packed, tones, sizeof packed);
  Lanes alpha = (Lanes)(packed >> 48 | high) - rounder,
        rate = 1 / lanes_greater(alpha, lanes_of(1));
  return (LaneColors){{((Lanes)((packed >> 32 & 0xffff) | high) - rounder) * rate,
                       ((Lanes)((packed >> 16 & 0xffff) | high) - rounder) * rate,
                       ((Lanes)((packed & 0xffff) | high) - rounder) * rate},
                      alpha * (1.0 / TONE_FULL)};
}

static inline void colors_store(Tone *tones, LaneColors colors) {
  Lanes alpha = colors.alpha * TONE_FULL;
  tones_store(tones, lanes_clamp(colors.channels[0], 0, 1) * alpha,
              lanes_clamp(colors.channels[1], 0, 1) * alpha,
              lanes_clamp(colors.channels[2], 0, 1) * alpha, alpha);
}
