#include "maze/carving.h"

#include "maze/span.h"
#include "maze/symmetry.h"
#include "maze/texture.h"

Graph carving_closed_graph(const Layout *layout) {
  Graph graph = layout->graph;
  graph.flags = memory_copy(graph.flags, graph.node_count, 1);
  if (!graph.stride) graph.open = NEW(uint8_t, graph.first_side[graph.node_count]);
  return graph;
}

void carving_free_graph(Graph *graph) {
  memory_free(graph->flags);
  memory_free(graph->open);
}

static Carver carver_on(const Layout *layout, const MazeSpec *spec, uint32_t start, Moves *log) {
  return (Carver){.graph = carving_closed_graph(layout),
                  .layout = layout,
                  .random = random_from(spec->seed),
                  .start = start,
                  .log = log,
                  .bias = bias_table(layout, spec->bias),
                  .newest = spec->newest,
                  .levels = spec->levels};
}

static void run_algorithm(Carver *carver, const Algorithm *algorithm) {
  algorithm->carve(carver);
  if (!algorithm->needs_rows) return;
  // Working by rows leaves pieces apart where cells are missing.
  if (carver->layout->cell_count < graph_cols(&carver->graph) * graph_rows(&carver->graph))
    span_islands(carver, &(Links){0});
  carver_reach_all(carver);
}

// The links that the algorithm opens, in its order.
static Links draft(const Layout *layout, const MazeSpec *spec, uint32_t start) {
  Moves moves = {0};
  Links links = {0};
  Carver carver = carver_on(layout, spec, start, &moves);
  run_algorithm(&carver, spec->algorithm);
  for (size_t i = 0; i < moves.count; i++)
    if (move_opens(moves.at[i])) array_push(&links, (Link){moves.at[i].node, moves.at[i].side});
  carving_free_graph(&carver.graph);
  memory_free(carver.bias);
  array_free(&moves);
  return links;
}

// Clipped cells have no rows, so the draft is made on their grid and carried over.
static Links draft_on_grid(const Layout *layout, const MazeSpec *spec, uint32_t start) {
  const Layout *grid = layout->grid;
  Links links = draft(grid, spec, layout->origins[start]);
  uint32_t *nodes = NEW(uint32_t, grid->graph.node_count);
  for (uint32_t node = 1; node < layout->graph.node_count; node++)
    nodes[layout->origins[node]] = node;
  size_t kept = 0;
  for (size_t i = 0; i < links.count; i++) {
    uint32_t from = nodes[links.at[i].node],
             to = nodes[graph_across(&grid->graph, links.at[i].node, links.at[i].side)];
    uint32_t side = from && to ? graph_side_toward(&layout->graph, from, to) : NONE;
    if (side != NONE) links.at[kept++] = (Link){from, side};
  }
  links.count = kept;
  memory_free(nodes);
  return links;
}

static void keep_originals(const Layout *layout, uint32_t turns, Links *links) {
  size_t kept = 0;
  for (size_t i = 0; i < links->count; i++)
    if (symmetry_is_original(layout, turns, links->at[i].node)) links->at[kept++] = links->at[i];
  links->count = kept;
}

static void open_given_links(Carver *carver, const Column *links) {
  for (const double *pair = links->at; pair < links->at + links->count; pair += 2) {
    uint32_t node = (uint32_t)pair[0],
             side = graph_side_toward(&carver->graph, node, (uint32_t)pair[1]);
    if (!graph_is_open(&carver->graph, node, side)) carver_link(carver, node, side);
  }
}

Carver carving_run(const Maze *maze, uint32_t start, Moves *log) {
  const Layout *layout = maze->layout;
  const MazeSpec *spec = &maze->spec;
  Carver carver = carver_on(layout, spec, start, log);
  bool is_open = spec->algorithm->carve == carve_open,
       by_grid = spec->algorithm->needs_rows && layout->grid;
  carver.images = maze->images;
  if (spec->links) open_given_links(&carver, spec->links);
  if (spec->has_only_links) {
    carver_reach_all(&carver);
  } else if (start != NONE && !is_open && (by_grid || maze->images || spec->links)) {
    Links links = by_grid ? draft_on_grid(layout, spec, start) : draft(layout, spec, start);
    if (maze->images) keep_originals(layout, spec->turns, &links);
    span_islands(&carver, &links);
    array_free(&links);
  } else if (start != NONE) {
    run_algorithm(&carver, spec->algorithm);
  }
  if (!is_open && per_place_is_set(spec->weave)) texture_weave(&carver, spec->weave);
  if (per_place_is_set(spec->braid)) texture_braid(&carver, spec->braid);
  memory_free(carver.bias);
  carver.bias = NULL;
  return carver;
}
