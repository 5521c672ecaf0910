// What is to be drawn into a file, and how large.
#pragma once

#include "render/cmyk_profile.h"
#include "render/plan.h"

typedef struct {
  double dpi; // 0 for the default.
  int pixels; // The long side, or 0.
  int samples;
} Resolution;

// An ink of its own in a CMYK PDF. Its scene is in greys, where black is solid ink.
typedef struct {
  const char *name;
  Rgba color;
  Scene *scene;
} Spot;

// A scene with all that a file of it needs.
typedef struct {
  const Scene *scene;
  int width, height; // In pixels. A vector file's images lie on the same grid.
  double dpi;
  int samples;
  bool is_deep; // Sixteen bits to a channel.
  int quality;  // Of JPEG, or 0: the default for a JPEG, and lossless images in a vector file.
  const char *title;
  const char *recipe;      // JSON, in ASCII.
  const CmykProfile *cmyk; // For a TIFF or a PDF in CMYK, or NULL.
  bool keeps_black;        // Its solid greys print in black ink alone.
  const Scene *blacks; // For such a raster: where those show, in red, with their ink in green and
                       // their level in blue.
  ARRAY(Spot) spots;
  const CmykProfile *proof;   // For a raster that shows how it would print, or NULL.
  bool is_grey;               // It is opaque too, so a raster needs one channel.
  bool is_spot;               // Its greys are tints of the colour space /Spot, in a PDF.
  bool is_tile;               // It must match its neighbours, so it shares their `preparations`.
  const char *pens;           // For a plot: their order, with commas between, or NULL.
  const char *only_layer;     // For a plot of one pen, or NULL.
  Preparations *preparations; // Shared with other pictures of the scene, or NULL.
  TileCache *tiles;           // Likewise.
  BatchCache *batches;        // Shared with the other frames of a simulation, or NULL.
  double hatch;               // For a plot: the spacing of its fills' lines, or NaN.
} Picture;

static inline bool picture_has_alpha(const Picture *picture) {
  return !rgba_is_opaque(picture->scene->page.background) && !picture->proof;
}
