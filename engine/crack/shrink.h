// What goes on after mud has cracked: its plates shrink, and begin to split again.
#pragma once

#include "crack/mud.h"

// A new graph with the same cracks, each drawn toward the younger ones that end on it, and
// hairlines.
CrackGraph *shrink_plates(const CrackGraph *graph, const CrackSpec *spec, const MudSpec *mud,
                          Random *random);
