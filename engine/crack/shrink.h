// What goes on after mud has cracked: its plates shrink, and begin to split again.
#pragma once

#include "crack/mud.h"

// A new web with the same cracks, each drawn toward the younger ones that end on it, and hairlines.
Web *shrink_plates(const Web *web, const WebSpec *spec, const MudSpec *mud, Random *random);
