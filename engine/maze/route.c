#include "maze/route.h"

#include "base/groups.h"
#include "maze/route_line.h"
#include "maze/search.h"

enum { TRIES = 12, LEAST_PART = 4, BORDER_TOLL = 4 };

// A way wanders because its steps have random costs, up to e to this power. The cheapest way then
// winds about as much as a corridor of Kruskal's algorithm does.
static const double ROUGHNESS = 7;

// A way between two parts of a route.
typedef struct {
  Path *path;
  uint64_t seed;
  double roughness;
  float *tolls;  // By node, a factor of the cost. May be NULL.
  uint32_t goal; // A node, or NONE for any that is `wanted`.
  const bool *wanted;
} Way;

static double rough_cost(void *context, uint32_t from, uint32_t to) {
  const Way *way = context;
  uint64_t bits = random_scramble(way->seed + (uint64_t)from * to + from + to);
  // (1 + x / 16)^16 stands in for e^x, and is far quicker.
  double cost = 1 + way->roughness * (double)(bits >> 40) * 0x1p-28;
  for (int i = 0; i < 4; i++) cost *= cost;
  return way->tolls && to != way->goal ? cost * way->tolls[to] : cost;
}

static bool is_goal(void *context, uint32_t node) {
  const Way *way = context;
  return way->goal == NONE ? way->wanted[node] : node == way->goal;
}

static bool go_to(Way *way, uint32_t goal) {
  way->goal = goal;
  return path_extend(way->path, rough_cost, is_goal, way);
}

static void raise_tolls_round(const Graph *graph, float *tolls, uint32_t node, float toll,
                              int reach) {
  if (tolls[node] < toll) tolls[node] = toll;
  for (uint32_t side = 0; reach && side < graph_sides(graph, node); side++)
    if (graph_joins(graph, node, side))
      raise_tolls_round(graph, tolls, graph_across(graph, node, side), toll / 3, reach - 1);
}

// A way keeps clear of the picture, so that the picture can be made out, and of the outer wall and
// the exit, so that it does not shut in the ways after it.
static float *new_tolls(const Layout *layout, const bool *in_picture, uint32_t to) {
  const Graph *graph = &layout->graph;
  float *tolls = NEW(float, graph->node_count);
  for (uint32_t node = 0; node < graph->node_count; node++)
    tolls[node] = graph_has(graph, node) && layout_is_on_border(layout, node) ? BORDER_TOLL : 1;
  for (uint32_t node = 0; node < graph->node_count; node++)
    if (in_picture[node]) raise_tolls_round(graph, tolls, node, 90, 2);
  if (to != NONE) raise_tolls_round(graph, tolls, to, 90, 2);
  return tolls;
}

// Even a rough way heads plainly for its goal. Detours, away from the picture, hide that.
static void let_ways_wander(const Way *way) {
  Path *path = way->path;
  bool *is_clear = NEW(bool, path->layout->graph.node_count);
  size_t count = 0;
  for (uint32_t node = 0; node < path->layout->graph.node_count; node++) {
    is_clear[node] = way->tolls[node] >= 1 && way->tolls[node] <= BORDER_TOLL;
    count += is_clear[node] && path_has(path, node);
  }
  path_lengthen(path, is_clear, path->count + count * 2 / 3);
  memory_free(is_clear);
}

static bool cannot_join(Error *error) {
  return fail(error,
              "the route cannot be joined up from 'from' to 'to': something shuts it in, or its "
              "parts lie on separate islands; leave more room round it, or use smaller cells");
}

static bool follow_contours(const LineBand *band, const RouteSpec *spec, Way *way) {
  Path *path = way->path;
  path_clear(path);
  way->seed = random_bits(&path->random);
  path_append(path, spec->from == NONE ? band->ends.at[0] : spec->from);
  bool ok = true;
  for (size_t k = 0; ok && k < band->count; k++)
    ok = go_to(way, band->ends.at[2 * k]) && line_band_follow(band, k, path);
  return ok && (spec->to == NONE || go_to(way, spec->to));
}

static bool plan_line(const RouteSpec *spec, Path *path, Error *error) {
  const Layout *layout = path->layout;
  LineBand band;
  bool is_joined = false;
  if (line_band_make(&band, layout, spec->line, error)) {
    bool *is_near = NEW(bool, layout->graph.node_count);
    for (uint32_t node = 0; node < layout->graph.node_count; node++)
      is_near[node] =
          !isnan(band.cells[node].along) && band.cells[node].off < band.cells[node].pitch;
    Way way = {path, .roughness = ROUGHNESS, .tolls = new_tolls(layout, is_near, spec->to)};
    for (uint32_t node = 0; node < layout->graph.node_count; node++)
      if (is_near[node]) way.tolls[node] = 1e6F;
    for (int i = 0; i < TRIES && !is_joined; i++) is_joined = follow_contours(&band, spec, &way);
    if (is_joined)
      let_ways_wander(&way);
    else
      cannot_join(error);
    memory_free(way.tolls);
    memory_free(is_near);
  }
  line_band_free(&band);
  return is_joined;
}

typedef struct {
  bool *is_inside; // By node.
  uint32_t *parts; // As groups.h has them.
  uint32_t *sizes; // By a part's first node.
  uint32_t largest;
} Picture;

static Picture find_picture(const Layout *layout, const Field *field) {
  const Graph *graph = &layout_number(layout)->graph;
  Picture picture = {NEW(bool, graph->node_count), groups_new(graph->node_count),
                     NEW(uint32_t, graph->node_count), 0};
  Vec *centers = NEW(Vec, layout->cell_count);
  double *values = NEW(double, layout->cell_count);
  for (uint32_t i = 0; i < layout->cell_count; i++) {
    centers[i] = layout->center(layout, layout->nodes[i]);
    if (isnan(centers[i].x)) centers[i] = layout->middle;
  }
  field_sample(field, centers, layout->cell_count, values);
  for (uint32_t i = 0; i < layout->cell_count; i++) {
    uint32_t node = layout->nodes[i];
    picture.is_inside[node] = values[i] >= 0.5;
    for (uint32_t side = 0; picture.is_inside[node] && side < graph_sides(graph, node); side++)
      if (picture.is_inside[graph_across(graph, node, side)])
        groups_join(picture.parts, node, graph_across(graph, node, side));
  }
  for (uint32_t node = 0; node < graph->node_count; node++) {
    uint32_t *size = &picture.sizes[picture.parts[node] = groups_find(picture.parts, node)];
    *size += picture.is_inside[node];
    if (*size > picture.largest) picture.largest = *size;
  }
  memory_free(values);
  memory_free(centers);
  return picture;
}

static bool is_deep(const Graph *graph, const Picture *picture, uint32_t node) {
  for (uint32_t side = 0; side < graph_sides(graph, node); side++)
    if (graph_joins(graph, node, side) && !picture->is_inside[graph_across(graph, node, side)])
      return false;
  return true;
}

// Detours can start only where the path runs through a part, so it goes to a cell well inside each.
// Returns how many parts have one.
static size_t mark_goals(const Graph *graph, const Picture *picture, bool *wanted) {
  size_t count = 0;
  bool *has_depth = NEW(bool, graph->node_count);
  for (uint32_t node = 0; node < graph->node_count; node++)
    if (picture->is_inside[node] && is_deep(graph, picture, node))
      has_depth[picture->parts[node]] = true;
  for (uint32_t node = 0; node < graph->node_count; node++) {
    uint32_t part = picture->parts[node];
    bool counts = picture->is_inside[node] &&
                  (picture->sizes[part] >= LEAST_PART || picture->largest < LEAST_PART);
    wanted[node] = counts && (!has_depth[part] || is_deep(graph, picture, node));
    count += counts && part == node;
  }
  memory_free(has_depth);
  return count;
}

static bool visit_parts(const Picture *picture, const RouteSpec *spec, Way *way) {
  Path *path = way->path;
  const Graph *graph = &path->layout->graph;
  bool *wanted = NEW(bool, graph->node_count), ok = true;
  way->wanted = wanted;
  way->seed = random_bits(&path->random);
  path_clear(path);
  path_append(path, spec->from);
  for (size_t left = mark_goals(graph, picture, wanted); ok && left; left--) {
    wanted[spec->to] = false;
    ok = go_to(way, NONE);
    for (uint32_t node = picture->parts[path->last], found = 0;
         ok && found < picture->sizes[picture->parts[path->last]]; node++)
      if (picture->is_inside[node] && picture->parts[node] == picture->parts[path->last])
        wanted[node] = false, found++;
  }
  memory_free(wanted);
  return ok && go_to(way, spec->to);
}

static bool plan_picture(const RouteSpec *spec, Path *path, Error *error) {
  const Layout *layout = path->layout;
  Picture picture = find_picture(layout, spec->picture);
  Way way = {path, .roughness = ROUGHNESS, .tolls = new_tolls(layout, picture.is_inside, spec->to)};
  for (uint32_t node = 0; node < layout->graph.node_count; node++)
    if (picture.is_inside[node]) way.tolls[node] = 0.1F;
  way.tolls[spec->to] = INFINITY;
  bool is_joined = false;
  for (int i = 0; i < TRIES && picture.largest && !is_joined; i++)
    is_joined = visit_parts(&picture, spec, &way);
  if (is_joined) path_lengthen(path, picture.is_inside, SIZE_MAX);
  if (is_joined)
    let_ways_wander(&way);
  else if (picture.largest)
    cannot_join(error);
  else
    fail(error, "the route leaves the maze: it covers no cell's centre; move it inside, as with "
                ":fit(shape), or use smaller cells");
  memory_free(way.tolls);
  memory_free(picture.is_inside);
  memory_free(picture.parts);
  memory_free(picture.sizes);
  return is_joined;
}

// The solution of an ordinary maze by the backtracker, which is long and goes everywhere.
static void take_backtrackers(const RouteSpec *spec, Path *path) {
  Maze *maze = maze_new(path->layout, &(MazeSpec){.algorithm = ALGORITHMS,
                                                  .seed = random_bits(&path->random),
                                                  .start.kind = PLACE_RANDOM,
                                                  .from.kind = PLACE_ITEM,
                                                  .to.kind = PLACE_ITEM});
  Indices route = search_route(&maze->graph, spec->from, spec->to);
  for (size_t i = 0; i < route.count; i++) path_append(path, route.at[i]);
  array_free(&route);
  object_drop(maze);
}

// Takes short cuts at random, small ones first, so that it keeps its large turns.
static void shorten(Path *path, size_t most) {
  const Graph *graph = &path->layout->graph;
  uint32_t *positions = NEW(uint32_t, graph->node_count);
  Indices nodes = {0};
  for (size_t longest = 4; path->count > most && longest < 8 * path->count; longest *= 2) {
    nodes.count = 0;
    for (uint32_t node = path->first; nodes.count < path->count; node = path->next[node]) {
      positions[node] = (uint32_t)nodes.count;
      array_push(&nodes, node);
    }
    for (size_t i = nodes.count; i > 0 && path->count > most; i--) {
      size_t other = random_below(&path->random, i);
      SWAP(nodes.at[i - 1], nodes.at[other]);
      uint32_t node = nodes.at[i - 1];
      for (uint32_t side = 0; path_has(path, node) && side < graph_sides(graph, node); side++) {
        uint32_t next = graph_across(graph, node, side);
        if (path_has(path, next) && positions[next] > positions[node] &&
            positions[next] - positions[node] <= longest && path->count > most)
          path_cut(path, node, next);
      }
    }
  }
  array_free(&nodes);
  memory_free(positions);
}

static bool plan_length(const RouteSpec *spec, Path *path, Error *error) {
  size_t wanted = (size_t)spec->length + 1;
  Way way = {path, spec->seed, .roughness = 0};
  path_append(path, spec->from);
  if (!go_to(&way, spec->to))
    return fail(error, "'from' and 'to' lie on separate islands, so no route has that 'length'; "
                       "give bridges = true, or move them");
  size_t shortest = path->count - 1;
  bool is_too_short = (double)shortest > 1.05 * spec->length;
  path_clear(path);
  take_backtrackers(spec, path);
  if (!is_too_short) shorten(path, wanted);
  // With no short cut left it is still too long, so a straighter way is taken.
  for (int roughness = 8; !is_too_short && path->count > wanted && roughness >= 0; roughness--) {
    way.roughness = roughness;
    path_clear(path);
    path_append(path, spec->from);
    go_to(&way, spec->to);
  }
  path_lengthen(path, NULL, is_too_short ? SIZE_MAX : wanted);
  double steps = (double)path->count - 1;
  return (!is_too_short && steps >= 0.95 * spec->length) ||
         fail(error,
              "this grid cannot hold a 'length' of %.0f: its routes take from %zu to %.0f steps; "
              "choose one of those, or change the cells' size",
              spec->length, shortest, steps);
}

bool route_plan(const Layout *layout, const RouteSpec *spec, Indices *route, Error *error) {
  if (!layout->cell_count)
    return fail(error, "the maze has no cells, so it can have no route; use smaller cells");
  Path path = path_new(layout, random_scramble(spec->seed));
  bool ok = spec->line      ? plan_line(spec, &path, error)
            : spec->picture ? plan_picture(spec, &path, error)
                            : plan_length(spec, &path, error);
  for (uint32_t node = path.first; route->count < path.count; node = path.next[node])
    array_push(route, node);
  path_free(&path);
  return ok;
}
