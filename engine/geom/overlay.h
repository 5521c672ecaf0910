// Operations on the areas that items cover.
#pragma once

#include "geom/shapes.h"

// The same items with their crossings resolved. Open contours stay as they are.
Shapes *shapes_tidied(const Shapes *shapes);

// One tidy item that covers what the items cover, with their open contours. Built on first use,
// and owned by `shapes`.
const Shapes *shapes_merged(const Shapes *shapes);

// One item for each island, with its holes, and for each open contour. `owners` gets the item
// that each came from.
Shapes *shapes_parts(const Shapes *shapes, Indices *owners);

// What one item covers under the even-odd rule. It keeps its curves unless they cross.
Shapes *shapes_from_even_odd(const Shapes *shape);
