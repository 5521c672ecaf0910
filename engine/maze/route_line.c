// Each cell near the line belongs to the line's nearest point, and a step may only lead between
// cells whose points are near each other along it. So the cheapest way cannot cut across a bend.
#include "maze/route_line.h"

#include "geom/buckets.h"
#include "geom/crossing.h"
#include "geom/curve.h"

// In cells: how far from the line the route may go, and how far the line may be from any cell.
static const double BAND_REACH = 1.9, MOST_GAP = 1.5;

static void measure_cells(LineBand *band, const Layout *layout, const Shapes *flat,
                          const Region *edges) {
  double *starts = NEW(double, edges->edges.count + 1);
  uint32_t *contours = NEW(uint32_t, edges->edges.count);
  for (uint32_t k = 0, i = 0; k < flat->contours.count; k++)
    for (uint32_t end = i + contour_edges(&flat->contours.at[k]); i < end; i++) {
      starts[i + 1] = starts[i] + vec_distance(edges->edges.at[i].from, edges->edges.at[i].to);
      contours[i] = k;
    }
  for (uint32_t node = 0; node < layout->graph.node_count; node++) {
    BandCell *cell = &band->cells[node];
    cell->along = NAN;
    if (!graph_has(&layout->graph, node)) continue;
    Vec center = layout->center(layout, node), nearest = center;
    cell->pitch = layout_pitch(layout, node);
    cell->off = region_nearest_within(edges, center, BAND_REACH * cell->pitch, &nearest);
    if (!(cell->off < BAND_REACH * cell->pitch)) continue;
    const Edge *edge = region_nearest_edge(edges, center);
    cell->along = starts[edge - edges->edges.at] + vec_distance(edge->from, nearest);
    cell->contour = contours[edge - edges->edges.at];
  }
  memory_free(contours);
  memory_free(starts);
}

static bool check_inside(const LineBand *band, const Layout *layout, const Region *edges,
                         Error *error) {
  double least = box_size(layout->bounds), most = 0;
  Buckets near = buckets_new(layout->bounds, 0, layout->cell_count);
  for (uint32_t node = 0; node < layout->graph.node_count; node++) {
    if (isnan(band->cells[node].along)) continue;
    least = lesser(least, band->cells[node].pitch);
    most = greater(most, band->cells[node].pitch);
    buckets_add(&near, box_at(layout->center(layout, node)), node);
  }
  bool ok = true;
  for (const Edge *edge = edges->edges.at; ok && edge < edges->edges.at + edges->edges.count;
       edge++) {
    double parts = ceil(vec_distance(edge->from, edge->to) / least);
    for (long part = 0; ok && (double)part <= parts; part++) {
      Vec at = vec_lerp(edge->from, edge->to, (double)part / greater(1, parts));
      BucketSearch search = buckets_search(&near, box_grown(box_at(at), MOST_GAP * most));
      uint32_t node = NONE;
      while ((node = buckets_next(&search)) != NONE &&
             vec_distance(layout->center(layout, node), at) > MOST_GAP * band->cells[node].pitch)
        continue;
      ok = node != NONE ||
           fail(error,
                "the route leaves the maze near %.4g, %.4g; move it inside, as with :fit(shape)",
                at.x, at.y);
    }
  }
  buckets_free(&near);
  return ok;
}

// The cell nearest an end, of those that belong to that end of the contour.
static uint32_t end_cell(const LineBand *band, const Layout *layout, uint32_t contour, Vec end,
                         int way) {
  uint32_t best = NONE;
  double least = INFINITY;
  for (uint32_t node = 0; node < layout->graph.node_count; node++) {
    const BandCell *cell = &band->cells[node];
    if (isnan(cell->along) || cell->contour != contour) continue;
    double cost = vec_distance(layout->center(layout, node), end) + way * cell->along / 4;
    if (cost < least) least = cost, best = node;
  }
  return best;
}

bool line_band_make(LineBand *band, const Layout *layout, const Shapes *line, Error *error) {
  Shapes *flat = shapes_new();
  Points points = {0};
  for (size_t k = 0; k < line->contours.count; k++) {
    contour_flatten(line, &line->contours.at[k], &points);
    if (points.count > 1) shapes_add_points(flat, points.at, points.count, false);
  }
  array_free(&points);
  Region *edges = region_of_contours(flat, false);
  *band = (LineBand){NEW(BandCell, layout->graph.node_count), {0}, flat->contours.count};
  Vec at = {0};
  bool ok = (band->count || fail(error, "the route has no length; give a line or a shape")) &&
            (!edges_cross(edges, true, &at) ||
             fail(error,
                  "the route crosses or touches itself near %.4g, %.4g, which a maze's solution "
                  "cannot; move "
                  "that part aside, or fill it with route = line:outline(width)",
                  at.x, at.y));
  if (ok) measure_cells(band, layout, flat, edges);
  ok = ok && check_inside(band, layout, edges, error);
  for (uint32_t k = 0; ok && k < band->count; k++) {
    const Contour *contour = &flat->contours.at[k];
    const Vec *own = contour_points(flat, contour);
    array_push(&band->ends, end_cell(band, layout, k, own[0], 1));
    array_push(&band->ends, end_cell(band, layout, k, own[contour->count - 1], -1));
    ok = array_last(&band->ends) != NONE ||
         fail(error, "the route's lines are too near each other near %.4g, %.4g; use smaller cells",
              own->x, own->y);
  }
  object_drop(edges);
  object_drop(flat);
  return ok;
}

void line_band_free(LineBand *band) {
  memory_free(band->cells);
  array_free(&band->ends);
}

typedef struct {
  const LineBand *band;
  size_t contour;
} Following;

static double step_cost(void *context, uint32_t from, uint32_t to) {
  const Following *job = context;
  const BandCell *a = &job->band->cells[from], *b = &job->band->cells[to];
  double off = b->off / b->pitch, jump = fabs(a->along - b->along) / b->pitch;
  // Inside a corner, the nearest point jumps by about twice the distance to it.
  if (!(jump < 2.5 + 2 * off) || b->contour != job->contour) return INFINITY;
  return 0.2 + off * off + greater(0, jump - 1.5);
}

static bool is_end(void *context, uint32_t node) {
  const Following *job = context;
  return node == job->band->ends.at[2 * job->contour + 1];
}

bool line_band_follow(const LineBand *band, size_t contour, Path *path) {
  return path_extend(path, step_cost, is_end, &(Following){band, contour});
}
