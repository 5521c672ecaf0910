// What every SVG file of ours has.
#pragma once

#include "render/formats/format.h"

// The root element, the title and the recipe. `view` is the size in the file's own units.
void svg_add_head(Text *out, const Picture *picture, Vec size, const char *unit, Vec view);

// Writes and empties `out`. `unpadded` counts from one call to the next.
void svg_flush(Text *out, size_t *unpadded, OutFile *file);
