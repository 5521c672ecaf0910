// Numbers about a maze's cells. Every column has an entry for each cell of the layout.
#pragma once

#include "maze/maze.h"

// Ends in NULL.
extern const char *const MAZE_COLUMN_NAMES[];

// `which` indexes the names. NULL when the layout has no such column.
Column *maze_column(const Maze *maze, int which);

// Steps from the nearest of the given nodes.
Column *maze_distances(const Maze *maze, const uint32_t *sources, size_t count);
