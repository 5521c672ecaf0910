// Draws a scene as bands of pixels, on several threads, and hands them over in order.
//
// The bands depend on the picture's size alone, so the pixels do not depend on the threads.
#pragma once

#include "render/picture.h"

// A device of this size that shows the whole sheet.
Device picture_device(const Picture *picture, double width, double height, bool is_raster);

// Its rows have no gaps.
typedef struct {
  uint32_t *pixels; // Premultiplied ARGB, or four inks for a picture with `cmyk`.
  Tone *deep;       // Set instead for a deep picture. Its channels run up to 65,535.
  int width, height;
} Band;

// Red, green, blue or alpha, in the order of a file.
static inline uint16_t deep_channel(Tone tone, size_t channel) {
  return tone[channel == 3 ? 3 : 2 - channel];
}

typedef struct {
  // Turns a band into bytes, and may overwrite it. Called from any thread.
  void (*encode)(void *context, Band band, Bytes *out);
  // Takes each band's bytes from the top down, and returns false to stop.
  bool (*deliver)(void *context, const Bytes *encoded);
  void *context;
} BandSink;

static inline int raster_band_height(const Picture *picture) {
  return picture->width > 65536 ? 16 : 64;
}

static inline void pixels_on_white(uint32_t *pixels, size_t count) {
  for (size_t i = 0; i < count; i++) pixels[i] += (255 - (pixels[i] >> 24)) * 0x01010101U;
}

void raster_draw(const Picture *picture, const BandSink *sink);

// A small picture's pixels, whole.
Bytes raster_pixels(const Picture *picture);
