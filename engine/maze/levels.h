// How a fractal maze divides its grid. Both axes are divided in the same way, each by itself.
#pragma once

#include "maze/lines.h"

// A run of columns or of rows, from 0.
typedef struct {
  uint32_t first, count;
} Stretch;

// Into how many parts a stretch is divided when so many levels are left.
uint32_t stretch_parts(Stretch stretch, uint32_t levels);
Stretch stretch_part(Stretch stretch, uint32_t parts, uint32_t index);

// The level, from 0 for the coarsest and the outline, of each wall or link.
Column *levels_of_walls(const Maze *maze, const Shapes *walls);
Column *levels_of_links(const Maze *maze, const Links *links);
