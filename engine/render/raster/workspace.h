// One thread's surfaces and masks, which serve for one tile after another.
#pragma once

#include "render/raster/surface.h"

typedef struct {
  PixelBox box;
  size_t stride, group_count;
  Mask mask; // For any use that leaves it clear.
  ARRAY(Surface *) surfaces;
  size_t taken;
} Workspace;

Workspace workspace_new(PixelBox box);
void workspace_free(Workspace *space);

// Moves it to a box no larger than the one that it was made for, and takes back every surface.
void workspace_move(Workspace *space, PixelBox box);

// Lends a cleared surface. Give them back in the reverse order.
Surface *workspace_surface(Workspace *space);

static inline void workspace_give_back(Workspace *space, size_t count) {
  space->taken -= count;
}

Mask workspace_mask(const Workspace *space);
void mask_free(Mask *mask);
