// A carved maze, or one caught part of the way through its carving.
//
// Carving keeps no record. When `birth` or `grown` asks for the moves, the maze is carved again
// from the same seed with the log on.
#pragma once

#include "maze/carver.h"

// A way to name a cell.
typedef struct {
  enum { PLACE_POINT, PLACE_ANCHOR, PLACE_ITEM, PLACE_RANDOM, PLACE_FARTHEST } kind;
  Vec point; // An anchor is in shares of the maze's bounds.
  uint32_t item;
} Place;

typedef struct {
  const Algorithm *algorithm;
  uint64_t seed;
  Place start, from, to;
  bool doors;
  PerPlace bias, weave, braid, sparse;
  double newest;
  double gap;      // How far short of a crossing's centre the passage beneath stops, in cells.
  uint32_t levels; // 0 unless it is a fractal maze.
  uint32_t turns;  // As symmetry.h counts them, or 0.
  // Pairs of neighbouring nodes in turn, which are linked first, or NULL. The algorithm then
  // joins the rest to them, unless the maze `has_only_links`.
  const Column *links;
  bool has_only_links;
} MazeSpec;

typedef struct {
  uint32_t node, side; // `side` is NONE where there is no door.
} Door;

typedef struct Maze {
  Object object;
  const Layout *layout;
  MazeSpec spec;
  Graph graph; // The layout's, with its own flags and open sides.
  uint32_t carved;
  uint32_t from, to; // Nodes, NONE in an empty maze.
  Door doors[2];
  uint32_t *images;   // See symmetry_images.
  struct Maze *whole; // For a grown maze, the finished one. It holds the moves.
  size_t move_count;  // How many of them a grown maze has made.
  Indices trail;      // A grown maze's stack, its head last.
  Moves moves;
} Maze;

extern const ObjectType MAZE_TYPE;

// NULL when the cells lack the symmetry that is asked for.
Maze *maze_new(const Layout *layout, const MazeSpec *spec);
Maze *maze_grown(const Maze *maze, double share);

// The moves that led to this maze.
const Move *maze_moves(const Maze *maze, size_t *count);

// Each `role` has a random cell of its own. It cannot find the "farthest".
uint32_t maze_find_place(const Layout *layout, const Graph *graph, uint64_t seed,
                         const Place *place, uint64_t role);

// Finds the nodes of a pair of places. "Farthest" is measured from the other of the two.
void maze_find_ends(const Maze *maze, const Place *from, const Place *to, uint32_t ends[2]);

static inline bool maze_is_door(const Maze *maze, uint32_t node, uint32_t side) {
  return (maze->doors[0].node == node && maze->doors[0].side == side) ||
         (maze->doors[1].node == node && maze->doors[1].side == side);
}
