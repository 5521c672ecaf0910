// Paints as images in a vector file. Each is stored once, only where it shows, and no finer than
// its detail needs.
#pragma once

#include "render/picture.h"
#include "render/vector/coverage.h"
#include "render/vector/image_rows.h"

typedef struct {
  const Shader *shader;
  ImageUses uses;
  Matrix to_paint; // From its pixels, whose grid `box` is a part of.
  PixelBox box;
  int shrink;   // How many of the uses' pixels make one of its own, along a side.
  bool repeats; // It is a tile, which is laid side by side.
  bool is_opaque;
  int band_rows; // Bands lie at multiples of this in the grid, so the first and last may be short.
  size_t band_count;
  ImageStream streams[2]; // The second is for a format that keeps alpha apart.
  uint32_t id;            // For the format to use. 0 at first.
} StoredImage;

typedef struct {
  ARRAY(StoredImage) all;
  Map by_step; // By its index.
} StoredImages;

// For each paint of a compiled plan that needs one. It adds to the plan's objects.
void stored_images_make(StoredImages *images, Plan *plan, const Picture *picture, Matrix to_pixels,
                        bool alpha_apart);
void stored_images_free(StoredImages *images);

static inline StoredImage *stored_image_of(const StoredImages *images, size_t step) {
  return &images->all.at[map_get(&images->by_step, step)];
}

// Appends the bands from `first` up to `end` as one zlib stream, or as one JPEG.
void image_stream_join(const ImageStream *stream, size_t first, size_t end, Bytes *out);
void stored_image_free_streams(StoredImage *image);
