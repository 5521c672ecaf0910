// Finds the pixels of a tile that an opaque fill will cover, so that nothing is shaded under it.
#pragma once

#include "render/raster/bins.h"
#include "render/raster/workspace.h"

typedef struct {
  const Step **by; // For each group of pixels, the last step that hides it all. NULL if none does.
  size_t count;
} Hidden;

Hidden hidden_find(const Workspace *space, const Plan *plan, const Bin *bin);
void hidden_free(Hidden *hidden);

// Clears what a later step hides from a mask.
void hidden_erase(const Hidden *hidden, const Step *step, const Mask *mask);
