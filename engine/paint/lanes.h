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
