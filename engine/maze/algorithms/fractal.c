// A maze of mazes: divide the grid into blocks, carve a maze through the blocks with one gap for
// each of its passages, and do the same within every block.
#include "maze/levels.h"

typedef struct {
  Stretch across, down;
  uint32_t cols, rows; // Of blocks.
} Blocks;

// Opens the wall east or south of a block.
static bool join_blocks(Carver *carver, const Blocks *blocks, uint32_t block, uint32_t side) {
  Stretch across = stretch_part(blocks->across, blocks->cols, block % blocks->cols),
          down = stretch_part(blocks->down, blocks->rows, block / blocks->cols);
  return side == EAST
             ? carver_open_gap(
                   carver,
                   graph_node_at(&carver->graph, across.first + across.count - 1, down.first), EAST,
                   down.count)
             : carver_open_gap(
                   carver, graph_node_at(&carver->graph, across.first, down.first + down.count - 1),
                   SOUTH, across.count);
}

// The block beyond a side, or NONE.
static uint32_t block_beyond(const Blocks *blocks, uint32_t block, uint32_t side) {
  uint32_t col = block % blocks->cols + (side == EAST) - (side == WEST),
           row = block / blocks->cols + (side == SOUTH) - (side == NORTH);
  return col < blocks->cols && row < blocks->rows ? row * blocks->cols + col : NONE;
}

// Joins a block to a random neighbour that has no way back yet, and returns it, or NONE.
static uint32_t step_on(Carver *carver, const Blocks *blocks, const uint32_t *previous,
                        uint32_t block) {
  uint32_t node = graph_node_at(
      &carver->graph, stretch_part(blocks->across, blocks->cols, block % blocks->cols).first,
      stretch_part(blocks->down, blocks->rows, block / blocks->cols).first);
  uint32_t axis = !carver_goes_across(carver, node),
           signs = (uint32_t)random_below(&carver->random, 4);
  for (uint32_t i = 0; i < 4; i++) {
    uint32_t side = (axis ^ i / 2) + 2 * ((signs >> i / 2 ^ i) & 1),
             next = block_beyond(blocks, block, side);
    if (next != NONE && previous[next] == NONE &&
        join_blocks(carver, blocks, side < WEST ? block : next, side & 1))
      return next;
  }
  return NONE;
}

// It recurses once for each level, and there are few.
static void divide(Carver *carver, Stretch across, Stretch down, uint32_t levels) {
  Blocks blocks = {across, down, stretch_parts(across, levels), stretch_parts(down, levels)};
  uint32_t count = blocks.cols * blocks.rows;
  if (count <= 1) return;
  uint32_t *previous = memset(NEW(uint32_t, count), 0xff, count * sizeof(uint32_t));
  for (uint32_t i = 0, first = (uint32_t)random_below(&carver->random, count); i < count; i++) {
    uint32_t block = (first + i) % count;
    if (previous[block] != NONE) continue;
    for (previous[block] = block;;) {
      uint32_t next = step_on(carver, &blocks, previous, block);
      if (next == NONE && previous[block] == block) break;
      if (next != NONE) previous[next] = block;
      block = next != NONE ? next : previous[block];
    }
  }
  memory_free(previous);
  for (uint32_t i = 0; levels > 1 && i < count; i++)
    divide(carver, stretch_part(across, blocks.cols, i % blocks.cols),
           stretch_part(down, blocks.rows, i / blocks.cols), levels - 1);
}

void carve_fractal(Carver *shared) {
  divide(shared, (Stretch){0, graph_cols(&shared->graph)}, (Stretch){0, graph_rows(&shared->graph)},
         shared->levels);
}
