// What a web's cracks stop at from the start: its outline, and the lines that were there before.
#pragma once

#include "crack/graph.h"

// Adds them as the web's first segments, joined wherever they touch or cross. `after` may be NULL.
void walls_add(Web *web, const Shapes *after);
