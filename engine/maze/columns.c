#include "maze/columns.h"

#include "maze/search.h"

enum { DEPTH, BIRTH, RING, DEGREE, COMPONENT, COL, ROW };

const char *const MAZE_COLUMN_NAMES[] = {"depth",     "birth", "ring", "degree",
                                         "component", "col",   "row",  NULL};

// Takes over a table by node.
static Column *column_of_table(const Maze *maze, uint32_t *table, double offset) {
  const Layout *layout = layout_number(maze->layout);
  for (uint32_t item = 0; item < layout->cell_count; item++)
    table[item] = table[layout->nodes[item]];
  Column *column = column_of_indices(table, layout->cell_count, offset);
  memory_free(table);
  return column;
}

Column *maze_distances(const Maze *maze, const uint32_t *sources, size_t count) {
  return column_of_table(maze, search_distances(&maze->graph, sources, count), 0);
}

static uint32_t *births(const Maze *maze) {
  const Graph *graph = &maze->graph;
  uint32_t *table =
      memset(NEW(uint32_t, graph->node_count), 0xff, graph->node_count * sizeof(uint32_t));
  size_t count = 0;
  const Move *moves = maze_moves(maze, &count);
  uint32_t born = 0;
  for (size_t i = 0; i < count; i++) {
    if (table[moves[i].node] == NONE && graph_has(graph, moves[i].node))
      table[moves[i].node] = born++;
    if (!move_opens(moves[i])) continue;
    uint32_t next = graph_across(graph, moves[i].node, moves[i].side);
    if (table[next] == NONE && graph_has(graph, next)) table[next] = born++;
  }
  return table;
}

Column *maze_column(const Maze *maze, int which) {
  const Layout *layout = layout_number(maze->layout);
  if (which == DEPTH) return maze_distances(maze, &maze->from, 1);
  if (which == BIRTH) return column_of_table(maze, births(maze), 1);
  if (which == RING) return column_of_table(maze, search_rings(layout), 0);
  if (which == COMPONENT) return column_of_table(maze, search_pieces(&maze->graph), 1);
  if (which != DEGREE && !layout->position) return NULL;
  Column *column = column_new(layout->cell_count);
  for (uint32_t item = 0; item < layout->cell_count; item++) {
    uint32_t col = 0, row = 0;
    if (which != DEGREE) layout->position(layout, layout->nodes[item], &col, &row);
    column->at[item] = which == DEGREE ? graph_degree(&maze->graph, layout->nodes[item])
                                       : 1 + (which == COL ? col : row);
  }
  return column;
}
