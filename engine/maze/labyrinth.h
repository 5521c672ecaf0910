// A labyrinth of one line, made from a maze.
#pragma once

#include "maze/maze.h"

// Each cell of a maze without loops, divided into a smaller one at each corner. The only ways
// between them lead once round the maze's walls, so any carving gives a single path.
Layout *layout_labyrinth(const Maze *maze);
