// From values to tones, and from tones to pixels.
#pragma once

#include "paint/kernels.h"
#include "paint/lanes.h"

typedef int32_t LaneIndices __attribute__((vector_size(LANES * 4)));

void LANES_NAME(ramp_tones)(const Tone *table, const RampLookup *lookup, const double *values,
                            size_t count, Tone *tones) {
  RampLookup ramp = *lookup;
  for (size_t at = 0; at < count; at += LANES) {
    Lanes value = lanes_load(values + at), position = (value - ramp.low) * ramp.rate;
    if (ramp.wrap) position -= lanes_floor(position);
    LaneIndices steps =
        __builtin_convertvector(lanes_clamp(position, 0, 1) * RAMP_STEPS + 0.5, LaneIndices);
    _Pragma("GCC unroll 8") for (size_t i = 0; i < LANES; i++) tones[at + i] = table[steps[i]];
    for (unsigned missing = lanes_bits_at_most(value, INFINITY) ^ ((1U << LANES) - 1); missing;
         missing &= missing - 1)
      tones[at + (size_t)__builtin_ctz(missing)] = ramp.missing;
  }
}

void LANES_NAME(speck_tones)(const double *values, double strength, size_t count, Tone *tones) {
  for (size_t at = 0; at < count; at += LANES) {
    Lanes off = lanes_load(values + at) - 0.5;
    Lanes alpha = lanes_clamp(lanes_abs(off) * strength, 0, TONE_FULL),
          light = (Lanes)((LaneMask)alpha & (off > 0));
    tones_store(tones + at, light, light, light, alpha);
  }
}

enum { ROW_CHANNELS = 4 * TILE_COLS };

static inline uint16_t larger(uint16_t a, uint16_t b) {
  return a > b ? a : b;
}

static inline uint16_t channel_gap(uint16_t a, uint16_t b) {
  return (uint16_t)(larger(a, b) - (a > b ? b : a));
}

// The compiler turns these two into vector instructions.
uint64_t LANES_NAME(tones_find_edges)(const Tone *row, uint16_t limit) {
  const uint16_t *at = (const uint16_t *)row;
  uint16_t excess[ROW_CHANNELS], any = 0;
  for (int i = 0; i < ROW_CHANNELS; i++) {
    uint16_t across = larger(channel_gap(at[i], at[i - 4]), channel_gap(at[i], at[i + 4]));
    uint16_t down =
        larger(channel_gap(at[i], at[i - ROW_CHANNELS]), channel_gap(at[i], at[i + ROW_CHANNELS]));
    excess[i] = larger(across, down) > limit;
    any |= excess[i];
  }
  uint64_t edges = 0;
  for (int col = 0; any && col < TILE_COLS; col++) {
    uint64_t channels = 0;
    memcpy(&channels, excess + 4 * col, sizeof channels);
    edges |= (uint64_t)(channels != 0) << col;
  }
  return edges;
}

void LANES_NAME(tones_round)(const Tone *row, const Tone *thresholds, uint32_t *pixels) {
  const uint16_t *from = (const uint16_t *)row, *added = (const uint16_t *)thresholds;
  uint8_t rounded[ROW_CHANNELS];
  for (int i = 0; i < ROW_CHANNELS; i++)
    rounded[i] = (uint8_t)((uint16_t)(from[i] + added[i]) >> 8);
  memcpy(pixels, rounded, sizeof rounded);
}
