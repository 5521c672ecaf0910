// The compositor's inner loops. Pixels are floats, kept in groups that a vector can work on.
#pragma once

#include "base/cpu.h"
#include "paint/paint.h"

// Blue, green, red and alpha, premultiplied, from 0 to 1.
typedef ToneFloats Pixel;

enum { GROUP_PIXELS = 16 };

typedef struct {
  float channels[4][GROUP_PIXELS];
} PixelGroup;

// A group that is untouched holds nothing yet, so large plain areas cost no work.
typedef enum { GROUP_TOUCHED = 1, GROUP_SHADED = 2 } GroupState;

// A rectangle of an image. Coverage has a byte for each pixel, in the same layout.
typedef struct {
  PixelGroup *at;
  uint8_t *states;
  size_t cols, rows, stride;
  Pixel base; // Stands for the pixels of an untouched group.
  bool adds;  // What is laid on it is summed.
} Groups;

// The place is from the rectangle's corner.
static inline void composite_pixel(const Groups *to, size_t x, size_t y, Pixel color,
                                   GroupState state) {
  size_t index = y * to->stride + x / GROUP_PIXELS;
  PixelGroup *group = &to->at[index];
  for (int k = 0; !to->states[index] && k < 4; k++)
    for (int i = 0; i < GROUP_PIXELS; i++) group->channels[k][i] = to->base[k];
  to->states[index] |= (uint8_t)(GROUP_TOUCHED | state);
  float shows = to->adds ? 1 : 1 - color[3];
  _Pragma("GCC unroll 4") for (int k = 0; k < 4; k++) {
    float *channel = &group->channels[k][x % GROUP_PIXELS];
    *channel = color[k] + *channel * shows;
  }
}

// It clears the coverage.
CPU_KERNEL(void, composite_color, const Groups *to, uint8_t *covers, Pixel color);

// On one row.
CPU_KERNEL(void, composite_tones, const Groups *to, const uint8_t *covers, const Tone *tones,
           float alpha);

// `covers` and `mask` may be NULL. `blend` is an index of the scene's BLEND_NAMES.
CPU_KERNEL(void, composite_layer, const Groups *to, const Groups *from, const uint8_t *covers,
           const Groups *mask, float opacity, int blend);

// Raises each pixel's alpha to its coverage, keeping its colour.
CPU_KERNEL(void, composite_raise, const Groups *groups, const uint8_t *covers);

// These write `count` pixels of one row. `y` is its place in the dither's pattern, and `full` is
// the value of a channel at 1.
CPU_KERNEL(void, composite_to_bytes, const Groups *row, int y, size_t count, uint32_t *pixels);
CPU_KERNEL(void, composite_to_tones, const Groups *row, float full, size_t count, Tone *tones);
