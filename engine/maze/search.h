// Breadth-first searches. Each table is by node, NONE where it has no answer, and the caller's to
// free.
#pragma once

#include "maze/layout.h"

// Steps through open sides from the nearest of the sources.
uint32_t *search_distances(const Graph *graph, const uint32_t *sources, size_t count);

// The piece that each cell lies in, from 0.
uint32_t *search_pieces(const Graph *graph);

// Steps from the maze's border, ignoring walls.
uint32_t *search_rings(const Layout *layout);

// The shortest route's nodes, both ends included. Empty when there is none.
Indices search_route(const Graph *graph, uint32_t from, uint32_t to);

// The cell with the longest way to `from`. Given a layout, the farthest that could have a door.
uint32_t search_farthest(const Graph *graph, uint32_t from, const Layout *on_border_of);

// A cell of the piece with the most cells.
uint32_t search_largest_piece(const Graph *graph);
