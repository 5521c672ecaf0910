// Draws the items of a fill or a stroke in their plain colours.
#pragma once

#include "render/raster/bins.h"
#include "render/raster/workspace.h"

// `part` holds all that the run can touch on the target.
void marks_draw(Workspace *space, Surface *target, Run run, PixelBox part);

// As if they were opaque, on a mask.
void marks_cover(const Mask *mask, Run run, PixelBox part);

// The same for fills or a clip, as one path, so that no seam shows.
void marks_cover_together(const Mask *mask, Run run, PixelBox part);

// Whether marks_cover and one alpha give all that marks_draw would.
bool marks_are_one_coat(const Step *step);

// Whether they are so opaque and large that cairo can paint them itself, with marks_paint.
bool marks_are_plain(const Step *step);
void marks_paint(cairo_t *cr, PixelBox box, Run run);
