// Changes to a layout that nothing uses yet: taking cells out, and putting some back.
#pragma once

#include "maze/layout.h"

// Keeps the cells at whose centres the field is at least a half.
void layout_mask(Layout *layout, const Field *mask);

// Takes out the few cells whose images under a symmetry are missing. An outline that has no such
// symmetry is left alone.
void layout_even_out(Layout *layout, uint32_t turns);

// Joins the islands by putting back the shortest runs of absent cells. These and the cells at their
// ends are added to `bridges`.
void layout_bridge(Layout *layout, Indices *bridges);
