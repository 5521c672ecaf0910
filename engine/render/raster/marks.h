// Draws the items of a fill or a stroke in their plain colours.
#pragma once

#include "render/raster/bins.h"
#include "render/raster/surface.h"

// What one step has in a band.
typedef struct {
  const Step *step;
  const BinEntry *first, *end;
} Run;

// `part` holds all that the run can touch on the target.
void marks_draw(Surface *target, Run run, PixelBox part);

// As if they were opaque, on a mask.
void marks_cover(const Surface *mask, Run run);

// Whether marks_cover and one alpha give all that marks_draw would.
bool marks_are_one_coat(const Step *step);
