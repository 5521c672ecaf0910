// A maze as lines to draw.
#pragma once

#include "maze/maze.h"

// Each wall once, straight runs merged.
Shapes *maze_walls(const Maze *maze);
Shapes *maze_doors(const Maze *maze);

// The open sides, in the order in which they were opened, each seen from the cell that opened it.
Links maze_links(const Maze *maze);

// One item for each link. A tunnel's is broken where it passes under.
Shapes *maze_passages(const Maze *maze, const Links *links);

// One line through cells, each of which is linked to the next.
Shapes *maze_line(const Maze *maze, const uint32_t *nodes, size_t count);
