// The openings that cracks leave.
#pragma once

#include "crack/strands.h"

// One outline for each crack. A free end comes to a point, and one that meets a narrower crack
// narrows to it, so that nothing shows on the far side.
Shapes *strands_gaps(const Strands *strands);
