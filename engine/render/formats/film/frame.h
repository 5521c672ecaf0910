// The pixels of one frame of a film.
#pragma once

#include "base/array.h"
#include "base/error.h"

// sRGB, not premultiplied.
typedef struct {
  uint8_t rgb[3], alpha;
} FramePixel;

typedef struct {
  int width, height;
  FramePixel *pixels;
} Frame;

// Free its pixels with memory_free.
Frame frame_new(int width, int height);

// Reads a PNG of the frame's own size into it.
bool frame_decode(Frame *frame, const void *png, size_t size, Error *error);

static inline size_t frame_area(const Frame *frame) {
  return (size_t)frame->width * (size_t)frame->height;
}

static inline FramePixel *frame_at(const Frame *frame, int x, int y) {
  return frame->pixels + (size_t)y * (size_t)frame->width + (size_t)x;
}
