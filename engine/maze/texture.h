// Changes to a carved maze. `share` is from 0 to 1, and each change is logged as a move.
#pragma once

#include "maze/carver.h"

// Tunnels under straight corridors. Each takes the place of another link, so no loop is added.
void texture_weave(Carver *carver, PerPlace share);

// Opens dead ends into a neighbour, which makes loops.
void texture_braid(Carver *carver, PerPlace share);

// Takes away dead ends, and the dead ends that this leaves, but never the two `ends`.
void texture_prune(Carver *carver, PerPlace share, const uint32_t ends[2]);
