// Draws a fill or a stroke with a shaded paint, which is laid once through all its items.
#pragma once

#include "render/raster/marks.h"

void shaded_draw(Surface *target, Run run, PixelBox part, int samples, SampleCache *cache);

// Lays a surface that lies within the target, times the alpha of a step's paint.
void shaded_lay_masked(Surface *target, const Surface *source, const Step *mask, int samples);
