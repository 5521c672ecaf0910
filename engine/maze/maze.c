#include "maze/maze.h"

#include "geom/measure.h"
#include "maze/carving.h"
#include "maze/search.h"
#include "maze/symmetry.h"
#include "maze/texture.h"

// Does `apply` to each object that the spec names.
static void for_objects(const MazeSpec *spec, void (*apply)(const void *)) {
  const PerPlace options[] = {spec->bias, spec->weave, spec->braid, spec->sparse};
  for (size_t i = 0; i < COUNT_OF(options); i++) apply(options[i].field);
  apply(spec->links);
}

static void keep(const void *object) {
  object_keep(object);
}

static void destroy(void *object) {
  Maze *maze = object;
  carving_free_graph(&maze->graph);
  for_objects(&maze->spec, object_drop);
  memory_free(maze->images);
  object_drop(maze->layout);
  object_drop(maze->whole);
  array_free(&maze->trail);
  array_free(&maze->moves);
}

const ObjectType MAZE_TYPE = {"maze", destroy};

uint32_t maze_find_place(const Layout *layout, const Graph *graph, uint64_t seed,
                         const Place *place, uint64_t role) {
  if (layout->cell_count == 0) return NONE;
  if (place->kind == PLACE_POINT) return layout_nearest(layout, graph, place->point);
  if (place->kind == PLACE_ITEM) return layout_number(layout)->nodes[place->item];
  if (place->kind == PLACE_RANDOM) {
    Random random = random_from(random_scramble(seed) + role);
    uint32_t node = layout_number(layout)->nodes[random_below(&random, layout->cell_count)];
    return graph_has(graph, node) ? node
                                  : layout_nearest(layout, graph, layout->center(layout, node));
  }
  Box box = layout->bounds;
  return layout_nearest(
      layout, graph,
      (Vec){lerp(box.left, box.right, place->point.x), lerp(box.top, box.bottom, place->point.y)});
}

void maze_find_ends(const Maze *maze, const Place *from, const Place *to, uint32_t ends[2]) {
  ends[0] = maze_find_place(maze->layout, &maze->graph, maze->spec.seed, from, 1);
  ends[1] = maze_find_place(maze->layout, &maze->graph, maze->spec.seed, to, 2);
  if (ends[0] == NONE) return;
  // In a tree, the cell farthest from any cell is one end of the longest route.
  if (from->kind == PLACE_FARTHEST)
    ends[0] = search_farthest(
        &maze->graph, to->kind == PLACE_FARTHEST ? search_largest_piece(&maze->graph) : ends[1],
        maze->spec.doors ? maze->layout : NULL);
  if (to->kind == PLACE_FARTHEST)
    ends[1] = search_farthest(&maze->graph, ends[0], maze->spec.doors ? maze->layout : NULL);
}

static Carver carve(const Maze *maze, Moves *log) {
  return carving_run(
      maze,
      maze_find_place(maze->layout, &maze->layout->graph, maze->spec.seed, &maze->spec.start, 0),
      log);
}

static void prune(const Maze *maze, Carver *carver) {
  if (per_place_is_set(maze->spec.sparse))
    texture_prune(carver, maze->spec.sparse, (uint32_t[]){maze->from, maze->to});
}

// The cell's outer side that lies farthest from the maze's middle.
static Door door_of(const Maze *maze, uint32_t node) {
  const Layout *layout = maze->layout;
  Door door = {node, NONE};
  double farthest = -1;
  for (uint32_t side = 0; side < graph_sides(&layout->graph, node); side++) {
    if (graph_has(&layout->graph, layout->beyond(layout, node, side)) ||
        maze_is_door(maze, node, side))
      continue;
    Shapes *wall = shapes_new();
    layout->add_side(layout, node, side, wall);
    shapes_end_item(wall);
    double distance = vec_distance(items_centroid(wall, 0, 1), box_center(layout->bounds));
    object_drop(wall);
    if (distance <= farthest) continue;
    farthest = distance * (1 + 1e-9);
    door.side = side;
  }
  return door;
}

static Maze *maze_on(const Layout *layout, const MazeSpec *spec) {
  Maze *maze = object_new(&MAZE_TYPE, sizeof(Maze));
  maze->layout = object_keep(layout);
  maze->spec = *spec;
  for_objects(spec, keep);
  maze->doors[0] = maze->doors[1] = (Door){NONE, NONE};
  return maze;
}

Maze *maze_new(const Layout *layout, const MazeSpec *spec) {
  Maze *maze = maze_on(layout, spec);
  if (spec->turns && !(maze->images = symmetry_images(layout, spec->turns))) {
    object_drop(maze);
    return NULL;
  }
  Carver carver = carve(maze, NULL);
  maze->graph = carver.graph;
  uint32_t ends[2];
  maze_find_ends(maze, &spec->from, &spec->to, ends);
  maze->from = ends[0];
  maze->to = ends[1];
  prune(maze, &carver);
  maze->carved = carver.carved;
  for (int i = 0; i < 2 && spec->doors && ends[i] != NONE; i++)
    maze->doors[i] = door_of(maze, ends[i]);
  return maze;
}

const Move *maze_moves(const Maze *maze, size_t *count) {
  Maze *whole = maze->whole ? maze->whole : (Maze *)maze;
  if (!whole->moves.count) {
    Carver again = carve(whole, &whole->moves);
    prune(whole, &again);
    carving_free_graph(&again.graph);
  }
  *count = maze->whole ? maze->move_count : whole->moves.count;
  return whole->moves.at;
}

static void replay(Carver *carver, Move move, Indices *trail) {
  if (move.kind == MOVE_RETREAT) {
    trail->count--;
    return;
  }
  if (move.kind >= MOVE_CLOSE) {
    carver_edit(carver, move.kind, move.node, move.side);
    trail->count = 0;
    array_push(trail, move.kind == MOVE_DROP ? graph_across(&carver->graph, move.node, move.side)
                                             : move.node);
    return;
  }
  carver_reach(carver, move.node);
  if (move.kind != MOVE_ADVANCE) trail->count = 0;
  array_push(trail, move.kind == MOVE_START ? move.node
                                            : carver_open(carver, move.kind, move.node, move.side));
}

Maze *maze_grown(const Maze *maze, double share) {
  size_t count = 0;
  const Move *moves = maze_moves(maze, &count);
  Maze *grown = maze_on(maze->layout, &maze->spec);
  grown->whole = object_keep(maze->whole ? maze->whole : maze);
  grown->from = maze->from;
  grown->to = maze->to;
  memcpy(grown->doors, maze->doors, sizeof maze->doors);
  // The first move is always made, so that there is a head to show.
  grown->move_count = count ? 1 + (size_t)(share * (double)(count - 1) + 1e-6) : 0;
  Carver carver = {.graph = carving_closed_graph(maze->layout), .layout = maze->layout};
  for (size_t i = 0; i < grown->move_count; i++) replay(&carver, moves[i], &grown->trail);
  grown->graph = carver.graph;
  grown->carved = carver.carved;
  return grown;
}
