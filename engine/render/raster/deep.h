// Compositing in floats, for paint that eight bits would round away or turn grey.
//
// A surface's pixels always hold the picture, rounded, so cairo can draw on them at any time.
// Beside them lie the exact values, in blocks that are made when first needed. An exact value
// counts only while it is within a level of its pixel, which it is not once cairo has painted over
// it.
#pragma once

#include "render/raster/surface.h"

enum { DEEP_BLOCK = 16 }; // Pixels a side.

static inline DeepColor deep_color(Rgba color, double alpha) {
  return (DeepColor){(float)(color >> 8 & 255), (float)(color >> 16 & 255), (float)(color >> 24),
                     255} *
         (float)alpha;
}

// Lays a colour through a part of a mask with the surface's own box, and clears that part.
void deep_lay_color(Surface *target, const Surface *mask, PixelBox part, DeepColor color);

// Lays a colour over so much area, spread evenly within a box of a pixel or less.
void deep_lay_speck(Surface *target, Box box, double area, DeepColor color);

// These work on `count` pixels of a row, from (x, y) on.
void deep_read(const Surface *source, int x, int y, int count, DeepColor *colors);
void deep_lay_row(Surface *target, int x, int y, int count, const DeepColor *colors, bool dithers);

// Adds to the pixels, whatever the colours' signs.
void deep_change_row(Surface *target, int x, int y, int count, const DeepColor *changes);

// Lays all of a surface that lies within the target. `mask` has the same box, and may be NULL.
void deep_lay_surface(Surface *target, const Surface *source, const Surface *mask, double opacity);

// The same, adding each channel up to its limit.
void deep_add_surface(Surface *target, const Surface *source, const Surface *mask, double opacity);

// The same with a blend mode.
void deep_blend_surface(Surface *target, const Surface *source, const Surface *mask, double opacity,
                        int blend);

void deep_free(Surface *surface);
