// From a layout and a recipe to open sides: the algorithm, and then the textures.
#pragma once

#include "maze/maze.h"

// A copy of the layout's graph that has its own flags and sides, all closed.
Graph carving_closed_graph(const Layout *layout);
void carving_free_graph(Graph *graph);

// All but the pruning, which needs to know the maze's ends. `log` may be NULL.
Carver carving_run(const Maze *maze, uint32_t start, Moves *log);
