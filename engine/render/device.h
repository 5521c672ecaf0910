// What a scene is laid out for: a grid of pixels, or the page of a vector file.
#pragma once

#include "scene/scene.h"

typedef struct TileCache TileCache;
typedef struct BatchCache BatchCache;
typedef struct SparseImage SparseImage;

// The pixels of so many nodes in a row, without the opacity of the first.
typedef struct {
  const SparseImage *image;
  size_t count;
} KeptBatches;

// In place of a number of samples: one sample, and simpler outlines, for a first look.
enum { SAMPLES_DRAFT = 0 };

typedef struct {
  Layer layer; // Only its nodes count. They are borrowed.
  Box extent;  // Round them.
  Rgba background;
  Matrix to_pixels; // To the device's own, on which it is drawn unless coarser ones are asked for.
  int samples;
  // How far above or below the row that is being drawn a warp may read it, and so how many rows
  // must be held.
  double reach;
  double oversampling; // If above 1, it is drawn so many times finer.
  TileCache *tiles;    // May be NULL.
} LayerPaintSpec;

typedef struct Device {
  Matrix matrix; // From page units to the device's.
  Box view;      // The device's extent.
  bool is_raster;
  Vec density; // Pixels to each of its units, across and down.
  int samples; // Along each side of a pixel that needs them.
  // What a layer holds, as a paint, for its effects to work on. That takes a painter.
  Paint *(*paint_of_layer)(const LayerPaintSpec *spec);
  bool is_deep;     // Its pixels have more than eight bits.
  TileCache *tiles; // May be NULL.
  // For a film of a simulation, or NULL. The function gives the pixels of the first few nodes, or
  // of none.
  BatchCache *batches;
  KeptBatches (*keep_batches)(const struct Device *device, const Node *nodes, size_t count,
                              Matrix matrix);
} Device;
