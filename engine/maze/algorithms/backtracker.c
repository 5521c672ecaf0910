// The recursive backtracker: walk to a fresh neighbour while there is one, and otherwise step back.
// It makes long winding corridors and few dead ends. The stack is on the heap.
#include "maze/carver.h"

INLINE void backtrack(Carver *carver) {
  // Pages that the stack never reaches cost nothing.
  uint32_t *stack = memory_resize(NULL, carver->layout->cell_count, sizeof(uint32_t));
  for (uint32_t cursor = 0, node; (node = carver_next_island(carver, &cursor)) != NONE;) {
    for (size_t depth = 0;;) {
      uint32_t side = carver_pick_fresh(carver, node);
      if (side != NONE) {
        stack[depth++] = node;
        node = carver_open(carver, MOVE_ADVANCE, node, side);
      } else if (depth > 0) {
        carver_log(carver, MOVE_RETREAT, node, 0);
        node = stack[--depth];
      } else {
        break;
      }
    }
  }
  memory_free(stack);
}

DEFINE_ALGORITHM(carve_backtracker, backtrack)
