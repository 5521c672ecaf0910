// See composite.h.
#pragma once

#include "paint/blend_lanes.h"
#include "paint/composite.h"
#include "paint/lanes.h"

#define FOR_GROUPS(index, groups)                                                                  \
  for (size_t first = 0; first < (groups).rows * (groups).stride; first += (groups).stride)        \
    for (size_t index = first; index < first + (groups).cols; index++)

#define FOR_VECTORS(i) _Pragma("GCC unroll 4") for (size_t i = 0; i < GROUP_PIXELS; i += REALS)

static inline Pixels pixels_load(const Groups *groups, size_t index, size_t i) {
  Pixels pixels;
  if (groups->states[index]) {
    FOR_CHANNELS(k, 4) pixels.at[k] = reals_load(&groups->at[index].channels[k][i]);
  } else {
    FOR_CHANNELS(k, 4) pixels.at[k] = reals_of(groups->base[k]);
  }
  return pixels;
}

static inline void pixels_store(const Groups *groups, size_t index, size_t i, Pixels pixels) {
  FOR_CHANNELS(k, 4) reals_store(&groups->at[index].channels[k][i], pixels.at[k]);
}

static inline Pixels pixels_times(Pixels pixels, Reals share) {
  FOR_CHANNELS(k, 4) pixels.at[k] *= share;
  return pixels;
}

static inline void lay_over(const Groups *to, size_t index, size_t i, Pixels over) {
  Pixels under = pixels_load(to, index, i);
  Reals shows = to->adds ? reals_of(1) : 1 - over.at[3];
  FOR_CHANNELS(k, 4) over.at[k] += under.at[k] * shows;
  pixels_store(to, index, i, over);
}

static inline bool covers_any(const uint8_t *covers, size_t index) {
  uint64_t halves[2];
  memcpy(halves, covers + index * GROUP_PIXELS, sizeof halves);
  return halves[0] | halves[1];
}

// 255 gives exactly 1.
static inline Reals cover_at(const uint8_t *covers, size_t index, size_t i) {
  return reals_of_bytes(covers + index * GROUP_PIXELS + i) * (1.0F / 255);
}

void LANES_NAME(composite_color)(const Groups *groups, uint8_t *covers, Pixel color) {
  const Groups to = *groups;
  Pixels over = {{reals_of(color[0]), reals_of(color[1]), reals_of(color[2]), reals_of(color[3])}};
  FOR_GROUPS(index, to) {
    if (!covers_any(covers, index)) continue;
    FOR_VECTORS(i) lay_over(&to, index, i, pixels_times(over, cover_at(covers, index, i)));
    to.states[index] |= GROUP_TOUCHED;
    memset(covers + index * GROUP_PIXELS, 0, GROUP_PIXELS);
  }
}

void LANES_NAME(composite_tones)(const Groups *groups, const uint8_t *covers, const Tone *tones,
                                 float alpha) {
  const Groups to = *groups;
  for (size_t index = 0; index < to.cols; index++) {
    if (!covers_any(covers, index)) continue;
    FOR_VECTORS(i) {
      ToneVectors all = tones_load(tones + index * GROUP_PIXELS + i);
      lay_over(&to, index, i,
               pixels_times((Pixels){{all.blue, all.green, all.red, all.alpha}},
                            cover_at(covers, index, i) * (alpha * (1.0F / TONE_FULL))));
    }
    to.states[index] = GROUP_TOUCHED | GROUP_SHADED;
  }
}

static inline Pixels straight(Pixels pixels) {
  Reals rate = 1 / reals_greater(pixels.at[3], reals_of(1e-20F));
  FOR_CHANNELS(k, 3) pixels.at[k] = reals_clamp(pixels.at[k] * rate, 0, 1);
  return pixels;
}

static inline Pixels blended(Pixels under, Pixels over, int blend) {
  if (blend == ADD) {
    FOR_CHANNELS(k, 4) over.at[k] = reals_lesser(under.at[k] + over.at[k], reals_of(1));
    return over;
  }
  Pixels both = blend_colors(straight(under), straight(over), blend);
  both.at[3] = reals_of(1);
  Reals below = under.at[3], above = over.at[3];
  FOR_CHANNELS(k, 4)
  both.at[k] = both.at[k] * (below * above) + over.at[k] * (1 - below) + under.at[k] * (1 - above);
  return both;
}

void LANES_NAME(composite_layer)(const Groups *groups, const Groups *layer, const uint8_t *covers,
                                 const Groups *mask, float opacity, int blend) {
  const Groups to = *groups, from = *layer;
  FOR_GROUPS(index, to) {
    if (!from.states[index] || (covers && !covers_any(covers, index))) continue;
    for (size_t i = 0; i < GROUP_PIXELS; i += REALS) {
      Pixels over = pixels_load(&from, index, i);
      Reals share = covers ? cover_at(covers, index, i) * opacity : reals_of(opacity);
      if (mask) share *= pixels_load(mask, index, i).at[3];
      // Rounded shares of a pixel may add up to a little more than all of it.
      if (from.adds) share /= reals_greater(over.at[3], reals_of(1));
      over = pixels_times(over, share);
      if (blend)
        pixels_store(&to, index, i, blended(pixels_load(&to, index, i), over, blend));
      else
        lay_over(&to, index, i, over);
    }
    to.states[index] |= from.states[index] | (mask ? mask->states[index] : 0);
  }
}

void LANES_NAME(composite_raise)(const Groups *groups, const uint8_t *covers) {
  const Groups to = *groups;
  FOR_GROUPS(index, to) {
    if (!to.states[index]) continue;
    FOR_VECTORS(i) {
      Pixels pixels = pixels_load(&to, index, i);
      Reals rate = cover_at(covers, index, i) / reals_greater(pixels.at[3], reals_of(TINY));
      pixels_store(&to, index, i, pixels_times(pixels, reals_greater(rate, reals_of(1))));
    }
  }
}

// No channel passes the alpha, as premultiplied colours need.
static inline RealBits packed(Pixels pixels, Reals threshold) {
  RealMask alpha =
      __builtin_convertvector(reals_lesser(pixels.at[3], reals_of(1)) * 255 + 0.5F, RealMask);
  Reals most = __builtin_convertvector(alpha, Reals);
  RealBits word = (RealBits)alpha << 24;
  FOR_CHANNELS(k, 3)
  word |= (RealBits) __builtin_convertvector(reals_lesser(pixels.at[k] * 255 + threshold, most),
                                             RealMask)
          << 8 * k;
  return word;
}

void LANES_NAME(composite_to_bytes)(const Groups *groups, int y, size_t count, uint32_t *pixels) {
  static const float BAYER[4][4] = {{0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}};
  const Groups row = *groups;
  Reals dither, nearest = reals_of(0.5F);
  for (int i = 0; i < REALS; i++) dither[i] = (BAYER[y & 3][i & 3] + 0.5F) / 16;
  RealBits base = packed((Pixels){{reals_of(row.base[0]), reals_of(row.base[1]),
                                   reals_of(row.base[2]), reals_of(row.base[3])}},
                         nearest);
  for (size_t index = 0; index < row.cols; index++) {
    uint32_t last[GROUP_PIXELS],
        *out = (index + 1) * GROUP_PIXELS > count ? last : pixels + index * GROUP_PIXELS;
    uint8_t state = row.states[index];
    FOR_VECTORS(i) {
      RealBits words =
          state ? packed(pixels_load(&row, index, i), state & GROUP_SHADED ? dither : nearest)
                : base;
      memcpy(out + i, &words, sizeof words);
    }
    if (out == last)
      memcpy(pixels + index * GROUP_PIXELS, last, count % GROUP_PIXELS * sizeof *last);
  }
}

void LANES_NAME(composite_to_tones)(const Groups *row, float full, size_t count, Tone *tones) {
  for (size_t index = 0; index < row->cols; index++) {
    Tone last[GROUP_PIXELS],
        *out = (index + 1) * GROUP_PIXELS > count ? last : tones + index * GROUP_PIXELS;
    FOR_VECTORS(i) {
      Pixels pixels = pixels_load(row, index, i);
      Reals alpha = reals_lesser(pixels.at[3], reals_of(1));
      FOR_CHANNELS(k, 3) pixels.at[k] = reals_lesser(pixels.at[k], alpha) * full;
      tones_store(out + i, pixels.at[2], pixels.at[1], pixels.at[0], alpha * full);
    }
    if (out == last)
      memcpy(tones + index * GROUP_PIXELS, last, count % GROUP_PIXELS * sizeof *last);
  }
}
