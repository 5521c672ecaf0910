// The pieces that a graph's cracks and walls divide its area into.
#pragma once

#include "crack/strands.h"

// One tidy item for each piece, with its holes. A line with one piece on both sides is left out.
Shapes *strands_faces(const Strands *strands);
