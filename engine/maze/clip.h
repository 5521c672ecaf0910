// A grid cut to an outline.
#pragma once

#include "maze/layout.h"

// A new layout with a cell for each piece of the grid's cells that lies in the area. With `bridges`
// the islands are joined by whole cells, which changes the grid.
Layout *layout_clipped(Layout *grid, const Shapes *within, bool bridges);
