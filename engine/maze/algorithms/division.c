// Recursive division: cut the room in two with a wall that has one gap, and do the same to each
// half. Long straight walls are its mark.
#include "maze/carver.h"

typedef struct {
  uint32_t col, row, cols, rows;
} Room;

void carve_division(Carver *shared) {
  const Graph *graph = &shared->graph;
  ARRAY(Room) rooms = {0};
  array_push(&rooms, (Room){0, 0, graph_cols(graph), graph_rows(graph)});
  while (rooms.count) {
    Room first = rooms.at[--rooms.count], second = first;
    if (first.cols * first.rows <= 1) continue;
    uint32_t middle = graph_node_at(graph, first.col + first.cols / 2, first.row + first.rows / 2);
    double tall = first.rows * (shared->bias ? exp(3.0 * shared->bias[middle]) : 1);
    bool lies_flat = first.cols == 1 ||
                     (first.rows > 1 && (tall == first.cols ? random_chance(&shared->random, 0.5)
                                                            : tall > first.cols));
    if (lies_flat) {
      first.rows = 1 + (uint32_t)random_below(&shared->random, first.rows - 1);
      second.row += first.rows;
      second.rows -= first.rows;
      carver_open_gap(shared, graph_node_at(graph, first.col, second.row - 1), SOUTH, first.cols);
    } else {
      first.cols = 1 + (uint32_t)random_below(&shared->random, first.cols - 1);
      second.col += first.cols;
      second.cols -= first.cols;
      carver_open_gap(shared, graph_node_at(graph, second.col - 1, first.row), EAST, first.rows);
    }
    array_push(&rooms, second);
    array_push(&rooms, first);
  }
  array_free(&rooms);
}
