// The node at the corner where a cell's side ends is numbered as that side is. Its own sides are
// the last half of that side, the first half of the next, and two spokes to the cell's centre.
#include "maze/labyrinth.h"

#include "geom/course.h"

#include "geom/inside.h"
#include "geom/overlay.h"

enum { LAST_HALF, FIRST_HALF, SPOKE_IN, SPOKE_OUT, SIDES };

typedef struct {
  Layout layout;
  const Layout *base;
  uint32_t *owners; // By node: the base's node.
  uint32_t *beyond; // Like `across`.
} Labyrinth;

// Sides may be counted on past the last.
static uint32_t corner_node(const Graph *graph, uint32_t node, uint32_t side) {
  return 1 + (graph->stride ? 4 * node : graph->first_side[node]) + side % graph_sides(graph, node);
}

// Adds half of a side of the base's cell, unless `out` is NULL. Returns the side's middle.
static Vec half_side(const Labyrinth *self, uint32_t node, bool first_half, Vec *corner,
                     Shapes *out) {
  const Layout *base = self->base;
  uint32_t owner = self->owners[node],
           side = node - corner_node(&base->graph, owner, 0) + first_half;
  Shapes *whole = shapes_new();
  Course course = {0};
  base->add_side(base, owner, side % graph_sides(&base->graph, owner), whole);
  course_measure(&course, whole, whole->contours.at);
  *corner = first_half ? whole->points.at[0] : array_last(&whole->points);
  Vec middle = course.legs.count ? course_point(&course, course.length / 2, false, NULL) : *corner;
  if (out && course.legs.count)
    course_follow(&course, first_half ? 0 : course.length / 2,
                  first_half ? course.length / 2 : course.length, out);
  array_free(&course.legs);
  object_drop(whole);
  return middle;
}

static void list_corners(const Layout *layout, uint32_t node, Vec corners[SIDES]) {
  const Labyrinth *self = (const Labyrinth *)layout;
  corners[LAST_HALF] = half_side(self, node, false, &corners[FIRST_HALF], NULL);
  corners[SPOKE_IN] = half_side(self, node, true, &corners[FIRST_HALF], NULL);
  corners[SPOKE_OUT] = self->base->center(self->base, self->owners[node]);
}

// On a polar grid, lines and middles are even in radius and in angle, so that they follow the
// rings.
typedef struct {
  Vec from;           // From the pole.
  double rise, sweep; // In radius, and in degrees.
} Spiral;

static Spiral spiral_between(const Layout *base, Vec from, Vec to) {
  Vec a = vec_sub(from, base->middle), b = vec_sub(to, base->middle);
  bool bends = lesser(vec_length(a), vec_length(b)) > 1e-6 * box_size(base->bounds);
  return (Spiral){a, vec_length(b) - vec_length(a),
                  bends ? atan2_degrees(vec_cross(a, b), vec_dot(a, b)) : 0};
}

static bool is_round(const Layout *base) {
  return base->is_polar && !base->grid;
}

static Vec midway(const Layout *base, Vec from, Vec to) {
  Spiral spiral = is_round(base) ? spiral_between(base, from, to) : (Spiral){{0, 0}, 0, 0};
  if (spiral.sweep == 0) return vec_lerp(from, to, 0.5);
  return vec_step(base->middle, vec_turn(vec_unit(spiral.from), vec_heading(spiral.sweep / 2)),
                  vec_length(spiral.from) + spiral.rise / 2);
}

static void run_to(const Layout *base, Vec to, Shapes *out) {
  Vec from = array_last(&out->points), end = vec_sub(to, base->middle);
  Spiral spiral = is_round(base) ? spiral_between(base, from, to) : (Spiral){{0, 0}, 0, 0};
  if (fabs(spiral.sweep) < 1e-6) {
    shapes_line_to(out, to);
    return;
  }
  Vec quarter = vec_heading(spiral.sweep / 4);
  double reach = 4 * quarter.y / quarter.x / 3;
  shapes_curve_to(out,
                  vec_step(vec_step(from, vec_right(spiral.from), reach), vec_unit(spiral.from),
                           spiral.rise / 3),
                  vec_step(vec_step(to, vec_right(end), -reach), vec_unit(end), -spiral.rise / 3),
                  to);
}

static Vec center(const Layout *layout, uint32_t node) {
  Vec corners[SIDES];
  list_corners(layout, node, corners);
  const Layout *base = ((const Labyrinth *)layout)->base;
  if (is_round(base)) return midway(base, corners[FIRST_HALF], corners[SPOKE_OUT]);
  return vec_lerp(vec_lerp(corners[0], corners[2], 0.5), vec_lerp(corners[1], corners[3], 0.5),
                  0.5);
}

static void add_sides(const Layout *layout, uint32_t node, uint32_t first, uint32_t end,
                      Shapes *out) {
  Vec corners[SIDES], unused;
  list_corners(layout, node, corners);
  shapes_move_to(out, corners[first]);
  for (uint32_t side = first; side < end; side++) {
    if (side <= FIRST_HALF)
      half_side((const Labyrinth *)layout, node, side == FIRST_HALF, &unused, out);
    else
      run_to(((const Labyrinth *)layout)->base, corners[(side + 1) % SIDES], out);
  }
}

static void add_side(const Layout *layout, uint32_t node, uint32_t side, Shapes *out) {
  add_sides(layout, node, side, side + 1, out);
}

static void add_cell(const Layout *layout, uint32_t node, Shapes *out) {
  add_sides(layout, node, 0, is_round(((const Labyrinth *)layout)->base) ? SIDES : SIDES - 1, out);
  shapes_close(out);
}

static void add_round_passage(const Layout *layout, uint32_t node, uint32_t side, Shapes *out) {
  run_to(((const Labyrinth *)layout)->base,
         center(layout, graph_across(&layout->graph, node, side)), out);
}

static Shapes *tidy_cells(const Layout *layout, const uint32_t *nodes, size_t count) {
  Shapes *cells = layout_cells(layout, nodes, count), *tidied = shapes_tidied(cells);
  object_drop(cells);
  return tidied;
}

// These two are for crooked cells, where a straight step could cross a wall.
static Vec inner_center(const Layout *layout, uint32_t node) {
  Shapes *cell = tidy_cells(layout, &node, 1);
  Vec inner = shapes_item_is_empty(cell, 0) ? center(layout, node) : inside_point(cell, 0);
  object_drop(cell);
  return inner;
}

static void add_passage(const Layout *layout, uint32_t node, uint32_t side, Shapes *out) {
  uint32_t next = graph_across(&layout->graph, node, side);
  Shapes *cells = tidy_cells(layout, (uint32_t[]){node, next}, 2), *gate = shapes_new();
  Course course = {0};
  add_side(layout, node, side, gate);
  course_measure(&course, gate, gate->contours.at);
  inside_cross(cells, (uint32_t[]){0, 1},
               (Vec[]){inner_center(layout, node), inner_center(layout, next)}, NULL,
               (Gate){gate->points.at, gate->points.count, course.length}, out);
  array_free(&course.legs);
  object_drop(gate);
  object_drop(cells);
}

static uint32_t beyond(const Layout *layout, uint32_t node, uint32_t side) {
  return ((const Labyrinth *)layout)->beyond[(size_t)node * SIDES + side];
}

static uint32_t locate(const Layout *layout, Vec point) {
  const Layout *base = ((const Labyrinth *)layout)->base;
  uint32_t owner = layout_nearest(base, &base->graph, point), nearest = 0;
  for (uint32_t side = 0; side < graph_sides(&base->graph, owner); side++) {
    uint32_t node = corner_node(&base->graph, owner, side);
    if (!nearest ||
        vec_distance(center(layout, node), point) < vec_distance(center(layout, nearest), point))
      nearest = node;
  }
  return nearest;
}

static void position(const Layout *layout, uint32_t node, uint32_t *col, uint32_t *row) {
  const Labyrinth *self = (const Labyrinth *)layout;
  uint32_t side = (node - 1) % 4;
  self->base->position(self->base, self->owners[node], col, row);
  *col = 2 * *col + (side == EAST || side == NORTH);
  *row = 2 * *row + (side == EAST || side == SOUTH);
}

static void destroy(Layout *layout) {
  Labyrinth *self = (Labyrinth *)layout;
  object_drop(self->base);
  memory_free(self->owners);
  memory_free(self->beyond);
}

static void set_side(Labyrinth *self, uint32_t node, uint32_t side, uint32_t other, bool passable) {
  self->beyond[(size_t)node * SIDES + side] = other;
  self->layout.graph.hops[(size_t)node * SIDES + side] = (passable ? other : 0) - node;
}

// The side of `other` that has `node` beyond it, even if it can never open.
static uint32_t side_facing(const Layout *base, uint32_t other, uint32_t node) {
  uint32_t side = graph_side_toward(&base->graph, other, node);
  for (uint32_t i = 0; side == NONE && i < graph_sides(&base->graph, other); i++)
    if (base->beyond(base, other, i) == node) side = i;
  return side;
}

// An open side leads both its halves into the next cell, and a wall leads round to its other half.
static void divide(Labyrinth *self, const Maze *maze, uint32_t owner, uint32_t side) {
  const Graph *graph = &maze->graph;
  uint32_t ending = corner_node(graph, owner, side),
           beginning = corner_node(graph, owner, side + graph_sides(graph, owner) - 1);
  uint32_t other = self->base->beyond(self->base, owner, side);
  uint32_t back = graph_has(graph, other) ? side_facing(self->base, other, owner) : NONE;
  bool open = graph_is_open(graph, owner, side);
  set_side(self, ending, LAST_HALF,
           back == NONE ? 0 : corner_node(graph, other, back + graph_sides(graph, other) - 1),
           open);
  set_side(self, beginning, FIRST_HALF, back == NONE ? 0 : corner_node(graph, other, back), open);
  set_side(self, ending, SPOKE_OUT, beginning, !open);
  set_side(self, beginning, SPOKE_IN, ending, !open);
  self->owners[ending] = owner;
  self->layout.graph.flags[ending] = 0;
  self->layout.cell_count++;
}

Layout *layout_labyrinth(const Maze *maze) {
  const Graph *graph = &maze->graph;
  uint32_t count =
      1 + (graph->stride ? 4 * graph->node_count : graph->first_side[graph->node_count]);
  Labyrinth *self = layout_new(sizeof(Labyrinth));
  Layout *layout = &self->layout;
  self->base = object_keep(maze->layout);
  self->owners = NEW(uint32_t, count);
  self->beyond = NEW(uint32_t, (size_t)count * SIDES);
  layout->graph = layout_table_graph(count);
  for (uint32_t node = 0; node <= count; node++) layout->graph.first_side[node] = node * SIDES;
  layout_wall_in(&layout->graph);
  layout->bounds = maze->layout->bounds;
  layout->tidy = layout->disjoint = !maze->layout->add_passage; // A spoke may leave a crooked cell.
  bool is_crooked = maze->layout->add_passage && !is_round(maze->layout);
  layout->center = is_crooked ? inner_center : center;
  layout->add_passage = is_crooked               ? add_passage
                        : is_round(maze->layout) ? add_round_passage
                                                 : NULL;
  layout->add_side = add_side;
  layout->add_cell = add_cell;
  layout->beyond = beyond;
  layout->locate = locate;
  layout->position = graph->stride ? position : NULL;
  layout->destroy = destroy;
  for (uint32_t node = 0; node < graph->node_count; node++)
    for (uint32_t side = 0; graph_has(graph, node) && side < graph_sides(graph, node); side++)
      divide(self, maze, node, side);
  return layout;
}
