// The recipe in a DXF. The lines come from a plot: see plot/dxf.c.
#pragma once

#include "render/formats/format.h"

// It begins the file.
void dxf_add_recipe(Text *out, const char *recipe);
