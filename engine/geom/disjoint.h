// Finding out that items lie side by side, where their maker did not promise it.
#pragma once

#include "geom/shapes.h"

// Whether the items fill much of their bounds, and no two overlap by more than a hair. It says no
// of items that are not tidy, and of more than it can test quickly.
bool shapes_tile_an_area(const Shapes *shapes);
