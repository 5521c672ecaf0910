// Draws the steps that touch one tile.
#pragma once

#include "render/raster/bins.h"
#include "render/raster/workspace.h"

// A whole number of a shader's tiles.
enum { TILE_WIDTH = 16 * SHADE_TILE_WIDTH };

typedef enum {
  PIXELS_BYTES, // Premultiplied ARGB.
  PIXELS_TONES,
  PIXELS_DEEP // As tones, but up to 65,535.
} PixelForm;

// A plan, sorted into tiles.
typedef struct {
  Plan plan;
  Bins bins;
  PixelForm form;
  Hash *keys; // Of its steps, if the device has a cache.
  bool
      is_plain; // It has only opaque marks on opaque paper, which cairo paints straight into bytes.
} TiledPlan;

// Compiles the plan in `tiles`, and sorts it. A plain one gets wider tiles than asked for.
void tiled_plan_make(TiledPlan *tiles, Preparations *shared, int width, int height);
void tiled_plan_free(TiledPlan *tiles);

// Writes one tile, from the cache if that has it, in rows `stride` pixels apart. `space` is zeroed,
// or has served these tiles before. The caller frees it.
void tiled_plan_draw(const TiledPlan *tiles, int col, int row, Workspace *space, void *pixels,
                     size_t stride);

// The same for a plan that is not plain, but it leaves the tile in floats, in the workspace.
const Surface *tiled_plan_composite(const TiledPlan *tiles, int col, int row, Workspace *space);
