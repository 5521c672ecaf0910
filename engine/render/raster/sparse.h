// A picture that holds only the pixels that were touched, in bands as high as a tile.
#pragma once

#include "render/device.h"
#include "render/raster/surface.h"

enum { SPARSE_BAND_HEIGHT = 64 };

typedef struct {
  float color[4]; // As a Pixel, but without its alignment.
  uint16_t x, y;
} SparsePixel;

typedef ARRAY(SparsePixel) SparseBand;

struct SparseImage {
  size_t band_count;
  SparseBand *bands;
};

// Adds what has been laid on a clear surface, which lies within one band.
void sparse_add(SparseImage *image, const Surface *surface);

void sparse_lay(const SparseImage *image, Surface *target, float opacity);
