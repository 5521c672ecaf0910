// Cuts lines by an area. What lies on its outline counts as inside.
#pragma once

#include "geom/region.h"

// Lists in order the shares of from..to at which it meets the outline, and then 1. Says whether it
// touches the outline.
bool cut_find_meetings(const Region *region, Vec from, Vec to, Numbers *shares);

// Adds to the item being built the parts of a contour that lie on the wanted side, as open lines.
// A contour that lies wholly there is added as it is.
void cut_contour(Shapes *out, const Shapes *shapes, const Contour *contour, const Region *region,
                 bool inside);
