// Which cells are one another's images.
#pragma once

#include "maze/carver.h"

enum { SYMMETRY_MIRROR = 1, MOST_TURNS = 64 };

// By node, the cell that one reflection or turn takes it to, or NONE. NULL when most cells have
// none. `turns` is SYMMETRY_MIRROR or a count. The caller frees the table.
uint32_t *symmetry_images(const Layout *layout, uint32_t turns);

// Whether a cell lies in the one half or wedge that the others are copies of.
bool symmetry_is_original(const Layout *layout, uint32_t turns, uint32_t node);

// A link and its images, each once. Returns their count. `images` may be NULL.
size_t symmetry_orbit(const Graph *graph, const uint32_t *images, Link link,
                      Link orbit[MOST_TURNS]);
