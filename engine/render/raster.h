// Draws a scene as bands of pixels, on several threads, and hands them over in order.
//
// The bands depend on the picture's size alone, so the pixels do not depend on the threads.
#pragma once

#include "render/format.h"

// Premultiplied ARGB, rows without gaps.
typedef struct {
  const uint32_t *pixels;
  int width, height;
} Band;

typedef struct {
  // Turns a band into bytes. Called from any thread.
  void (*encode)(void *context, Band band, Bytes *out);
  // Takes each band's bytes from the top down, and returns false to stop.
  bool (*deliver)(void *context, const Bytes *encoded);
  void *context;
} BandSink;

void raster_draw(const Picture *picture, const BandSink *sink);
