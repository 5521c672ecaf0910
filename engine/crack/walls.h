// What a graph's cracks stop at from the start: its outline, and the lines that were there before.
#pragma once

#include "crack/graph.h"

// Adds them as the graph's first segments, joined wherever they touch or cross. `after` may be
// NULL.
void walls_add(CrackGraph *graph, const Shapes *after);
