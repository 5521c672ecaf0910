// The walls of a woven maze. Each corridor has a pair of its own, with room between corridors, so
// that one that passes under another cannot be taken for two dead ends.
#pragma once

#include "maze/maze.h"

// One contour for each piece of wall, not yet joined.
Shapes *maze_inset_walls(const Maze *maze);
