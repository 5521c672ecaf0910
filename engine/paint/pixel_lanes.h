// Between the tones of samples and those of pixels.
#pragma once

#include "paint/kernels.h"
#include "paint/lanes.h"

enum { ROW_CHANNELS = 4 * TILE_COLS };

static inline uint16_t larger(uint16_t a, uint16_t b) {
  return a > b ? a : b;
}

static inline uint16_t channel_gap(uint16_t a, uint16_t b) {
  return (uint16_t)(larger(a, b) - (a > b ? b : a));
}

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

void LANES_NAME(tones_average)(const Tone *tones, int each, Tone *means) {
  for (size_t at = 0; at < GROUP; at += WIDTH) {
    ToneVectors sum = {0};
    for (int k = 0; k < each; k++) {
      ToneVectors one = tones_load(tones + k * GROUP + at);
      sum = (ToneVectors){sum.blue + one.blue, sum.green + one.green, sum.red + one.red,
                          sum.alpha + one.alpha};
    }
    Scalar share = K(1.0 / each);
    tones_store(means + at, sum.red * share, sum.green * share, sum.blue * share,
                sum.alpha * share);
  }
}

void LANES_NAME(tones_of_planes)(float *const planes[4], size_t count, Tone *tones) {
  for (size_t at = 0; at < count; at += WIDTH)
    tones_store(tones + at, vector_load(planes[2] + at), vector_load(planes[1] + at),
                vector_load(planes[0] + at), vector_load(planes[3] + at));
}
