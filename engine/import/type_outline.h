// The outline of one glyph.
#pragma once

#include <cairo.h>

#include "geom/shapes.h"

// One item, about the glyph's origin in the font that `cr` has, without overlaps. It is empty for
// a glyph with no outline. It is valid until the next call. With `is_open`, each contour lacks the
// line that the font format adds to close it, and overlaps stay.
const Shapes *glyph_outline(cairo_t *cr, unsigned glyph, bool is_open);
