// Growing, shrinking and outlining. The results are tidy areas.
#pragma once

#include "geom/stroke.h"

// An open line grows into the area round it, and shrinks to nothing. A missing distance is 0.
Shapes *shapes_offset(const Shapes *shapes, PerItem distance, Join join);

// The area that the stroke of each item covers.
Shapes *shapes_outlined(const Shapes *shapes, const Stroke *stroke);
