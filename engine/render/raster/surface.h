// The compositor: images in floats, and all the ways to lay something on them. Places are in the
// whole picture's coordinates, and the images of one call share one box.
#pragma once

#include <cairo.h>

#include "paint/composite.h"
#include "render/shade.h"

// How much of each pixel something covers. cairo draws on it.
typedef struct {
  PixelBox box;
  uint8_t *covers;
  size_t stride; // A whole number of groups.
  cairo_t *cr;
} Mask;

static inline uint8_t *mask_at(const Mask *mask, int x, int y) {
  return mask->covers + (size_t)(y - mask->box.top) * mask->stride + (x - mask->box.left);
}

void mask_clear(const Mask *mask, PixelBox part);

static inline Pixel pixel_of(Rgba color, double alpha) {
  return (Pixel){(float)(color >> 8 & 255), (float)(color >> 16 & 255), (float)(color >> 24), 255} /
         255 * (float)alpha;
}

typedef struct {
  PixelBox box;
  size_t stride; // In groups.
  PixelGroup *groups;
  uint8_t *states; // A GroupState for each.
  Pixel base;      // What a group holds until it is touched.
  bool adds;       // What is laid on it never overlaps, so the shares of a pixel are summed.
} Surface;

// The group that holds a pixel.
static inline size_t surface_group(const Surface *surface, int x, int y) {
  return (size_t)(y - surface->box.top) * surface->stride +
         (size_t)(x - surface->box.left) / GROUP_PIXELS;
}

// The groups that a part touches.
Groups surface_groups(const Surface *surface, PixelBox part);

// Lays a colour through a part of a mask, and clears that part.
void surface_lay_color(Surface *target, const Mask *mask, PixelBox part, Pixel color);

// Lays up to SHADE_TILE_WIDTH tones of a row through a mask.
void surface_lay_tones(Surface *target, const Mask *mask, PixelBox row, const Tone *tones,
                       float alpha);

// Lays a colour over so much area, spread evenly within a box of a pixel or less.
void surface_lay_speck(Surface *target, Box box, double area, Pixel color);
void surface_lay_pixel(Surface *target, int x, int y, Pixel color);

typedef struct {
  const Mask *clip;    // May be NULL.
  const Surface *mask; // Its alpha is the share that shows. May be NULL.
  double opacity;
  int blend;
} Laying;

// `part` holds all that has been laid on the layer.
void surface_lay_layer(Surface *target, const Surface *layer, PixelBox part, const Laying *how);

// Raises each pixel's alpha to the mask's, keeping its colour, and clears that part of the mask.
void surface_raise_alpha(Surface *surface, const Mask *mask, PixelBox part);

// Sets the pixels of a clear mask, within a part, at which anything has been laid.
void surface_find_laid(const Surface *surface, const Mask *mask, PixelBox part);

Pixel surface_pixel(const Surface *surface, int x, int y);

// These write all of it, in rows `stride` apart. Bytes are dithered where a shader has painted.
void surface_read_bytes(const Surface *surface, uint32_t *pixels, size_t stride);
void surface_read_tones(const Surface *surface, float full, Tone *tones, size_t stride);
