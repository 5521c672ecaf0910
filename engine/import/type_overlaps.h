// Removes the overlaps from a glyph's outline. A fill hides them, but a stroke or a pen shows them.
#pragma once

#include "geom/shapes.h"

// `glyph` is one item, in units of which an em has about a thousand. The result keeps its curves,
// and is `glyph` itself when no part of a contour lies inside the letter.
Shapes *glyph_without_overlaps(const Shapes *glyph);
