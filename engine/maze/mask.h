// Changes to a layout that nothing uses yet: taking cells out, putting some back, and cutting them.
#pragma once

#include "maze/layout.h"

// Keeps the cells at whose centres the field is at least a half.
void layout_mask(Layout *layout, const Field *mask);

// Joins the islands by putting back the shortest runs of absent cells. These and the cells at their
// ends are added to `bridges`.
void layout_bridge(Layout *layout, Indices *bridges);

// A new layout of the grid's cells cut to an area, one for each piece. The `whole` ones are not
// cut.
Layout *layout_clipped(const Layout *grid, const Shapes *within, const Indices *whole);
