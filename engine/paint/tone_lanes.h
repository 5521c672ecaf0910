// From values to tones.
#pragma once

#include "paint/kernels.h"
#include "paint/lanes.h"

void VECTOR_NAME(ramp_tones)(const Tone *table, const RampLookup *lookup, const void *values,
                             size_t count, Tone *tones) {
  typedef int32_t Steps __attribute__((vector_size(WIDTH * 4)));
  RampLookup ramp = *lookup;
  for (size_t at = 0; at < count; at += WIDTH) {
    Vector value = vector_load((const Scalar *)values + at),
           position = (value - K(ramp.low)) * K(ramp.rate);
    position -= ramp.wrap ? vector_floor(position) : vector_of(ramp.turns);
    Steps steps =
        __builtin_convertvector(vector_clamp(position, 0, 1) * K(RAMP_STEPS) + K(0.5), Steps);
    _Pragma("GCC unroll 16") for (size_t i = 0; i < WIDTH; i++) tones[at + i] =
        table[(uint32_t)steps[i]];
    for (unsigned missing = vector_bits(value <= K(INFINITY)) ^ ((1U << WIDTH) - 1); missing;
         missing &= missing - 1)
      tones[at + (size_t)__builtin_ctz(missing)] = ramp.missing;
  }
}

void VECTOR_NAME(speck_tones)(const void *values, double strength, size_t count, Tone *tones) {
  for (size_t at = 0; at < count; at += WIDTH) {
    Vector off = vector_load((const Scalar *)values + at) - K(0.5);
    Vector alpha = vector_clamp(vector_abs(off) * K(strength), 0, TONE_FULL),
           light = (Vector)((VectorMask)alpha & (off > 0));
    tones_store(tones + at, light, light, light, alpha);
  }
}
