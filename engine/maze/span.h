// Joining a maze's pieces with links that close no loop.
#pragma once

#include "maze/carver.h"

// Opens, with its images, each of these links that joins separate pieces. Then it does the same
// with all the other walls, so that each island is one piece.
void span_islands(Carver *carver, const Links *first);
