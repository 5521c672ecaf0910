// An image that cairo can draw on, in the whole picture's coordinates.
#pragma once

#include <cairo.h>

#include "render/shade.h"

// Blue, green, red and alpha, premultiplied, from 0 to 255.
typedef float DeepColor __attribute__((vector_size(16)));

typedef struct Surface {
  PixelBox box;
  cairo_surface_t *surface;
  cairo_t *cr;
  uint8_t *data;
  size_t stride;
  bool owns_data;
  bool adds;        // What is laid on it never overlaps, so the shares of a pixel are summed.
  DeepColor **deep; // See deep.h. NULL until it is needed.
  struct Surface *scratch; // A clear mask with the same box, made when it is first needed.
} Surface;

// With `data` NULL it is clear, and has its own.
Surface surface_on(PixelBox box, cairo_format_t format, uint8_t *data, size_t stride);
void surface_free(Surface *surface);
Surface *surface_scratch(Surface *surface);
void surface_set_adding(Surface *surface);

static inline Surface surface_new(PixelBox box, cairo_format_t format) {
  return surface_on(box, format, NULL, 0);
}

static inline Box surface_view(const Surface *surface) {
  return pixel_box_extent(surface->box);
}

static inline uint8_t *surface_row(const Surface *surface, int y) {
  return surface->data + (size_t)(y - surface->box.top) * surface->stride;
}

static inline uint32_t *surface_pixel(const Surface *surface, int x, int y) {
  return (uint32_t *)surface_row(surface, y) + (x - surface->box.left);
}

static inline uint8_t *surface_byte(const Surface *surface, int x, int y) {
  return surface_row(surface, y) + (x - surface->box.left);
}

// Through cairo, with the context's operator and clip. `mask` may be NULL.
void surface_paint(cairo_t *cr, const Surface *source, const Surface *mask);
