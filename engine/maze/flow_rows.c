// Rows are evenly spaced flow lines. A step between two of them is square only where their cells
// lie side by side, so each row is divided to agree with the rows that were divided before it.
#include "maze/flow_rows.h"

#include "field/arithmetic.h"
#include "field/flow.h"
#include "field/survey.h"
#include "geom/buckets.h"

enum { SITES_PER_CELL = 4, MOST_CELLS = 2000000 };

// As shares of a cell's width. Flow lines lie a fifth further apart than their least distance.
static const double LINE_SPACING = 0.84, WALL_ROOM = 0.27, NEIGHBOR_REACH = 1.7;
static const double SHORTEST_CELL = 0.68, LONGEST_CELL = 1.5;

// What it costs a cell to be e times too long or short, against a gain of 1 for each neighbour that
// it lies beside.
static const double STRETCH_COST = 4;

// A place on a row at which a cell's centre might be.
typedef struct {
  double along; // In edges from the row's start.
  double cells; // The same, in cells' widths.
  double gain;
  double best; // The greatest sum of gains less costs, for cells up to one here.
  uint32_t before;
} Stop;

typedef struct {
  const Field *width;
  FlowRows *rows;
  Buckets centers;
  const Vec *points; // Of the row in hand.
  double *widths;    // At those.
  size_t count;
  Numbers cells_before; // For each of those points.
  ARRAY(Stop) stops;
  uint32_t row;
} Divider;

static size_t edge_at(const Divider *job, double along) {
  return (size_t)clamp(along, 0, (double)job->count - 2);
}

static Vec point_at(const Divider *job, double along) {
  size_t edge = edge_at(job, along);
  return vec_lerp(job->points[edge], job->points[edge + 1], along - (double)edge);
}

static Vec tangent_at(const Divider *job, double along) {
  return vec_unit(vec_sub(point_at(job, along + 0.5), point_at(job, along - 0.5)));
}

static void add_stop(Divider *job, size_t edge, double share, double gain) {
  const double *cells = job->cells_before.at + edge;
  array_push(&job->stops,
             (Stop){(double)edge + share, lerp(cells[0], cells[1], share), gain, 0, NONE});
}

// Where the edge is square to the way to an earlier cell, as seen midway between their two rows.
static void add_stops_beside(Divider *job, size_t edge) {
  Vec from = job->points[edge], to = job->points[edge + 1], tangent = vec_unit(vec_sub(to, from));
  double reach = NEIGHBOR_REACH * job->widths[edge];
  BucketSearch search = buckets_search(&job->centers, box_grown(box_at(from), reach));
  for (uint32_t i; (i = buckets_next(&search)) != NONE;) {
    const FlowCell *cell = &job->rows->cells.at[i];
    double agreement = vec_dot(cell->tangent, tangent);
    if (fabs(agreement) < 0.8 || vec_distance(cell->center, from) > reach) continue;
    Vec mean = vec_step(tangent, cell->tangent, agreement < 0 ? -1 : 1);
    double share = vec_dot(vec_sub(cell->center, from), mean) / vec_dot(vec_sub(to, from), mean);
    if (share >= -0.02 && share < 1.02) add_stop(job, edge, clamp(share, 0, 1), 1);
  }
}

static int compare_stops(const void *a, const void *b) {
  const Stop *left = a, *right = b;
  return left->along != right->along ? ORDER(left->along, right->along)
                                     : ORDER(left->gain, right->gain);
}

// A stop that is nearly beside a neighbour, or beside one on each side, gains from that too.
static void share_gains(Stop *stops, size_t count) {
  const double NEAR = 0.15;
  for (size_t i = 0, first = 0; i < count; i++) {
    while (stops[first].cells < stops[i].cells - NEAR) first++;
    for (size_t k = first; k < count && stops[k].cells < stops[i].cells + NEAR; k++)
      stops[i].best += stops[k].gain * (1 - fabs(stops[k].cells - stops[i].cells) / NEAR);
  }
  for (size_t i = 0; i < count; i++) stops[i].gain = lesser(stops[i].best, 2);
}

// By dynamic programming. Returns the last stop of the best division.
static uint32_t choose_stops(Stop *stops, uint32_t count, double length) {
  uint32_t last = NONE;
  double best = -INFINITY;
  for (uint32_t i = 0; i < count; i++) {
    Stop *stop = &stops[i];
    // A row begins and ends at a cell's centre, as nearly as it can.
    stop->best = -2 * stop->cells;
    for (uint32_t k = i; k-- > 0 && stop->cells - stops[k].cells <= LONGEST_CELL;) {
      double gap = stop->cells - stops[k].cells, stretch = 2 * (gap - 1) / (gap + 1),
             sum = stops[k].best - STRETCH_COST * stretch * stretch - 0.5;
      if (gap >= SHORTEST_CELL && sum > stop->best) stop->best = sum, stop->before = k;
    }
    stop->best += stop->gain;
    double total = stop->best - 2 * (length - stop->cells);
    if (total > best) best = total, last = i;
  }
  return last;
}

static void add_cells(Divider *job, const Numbers *alongs) {
  FlowRows *rows = job->rows;
  for (size_t i = 0; i < alongs->count; i++) {
    const double *at = alongs->at + i;
    double usual = job->widths[edge_at(job, *at)] /
                   vec_distance(point_at(job, *at - 0.5), point_at(job, *at + 0.5));
    double from = i ? (at[-1] + at[0]) / 2 : *at - usual / 4,
           to = i + 1 < alongs->count ? (at[0] + at[1]) / 2 : *at + usual / 4;
    uint32_t index = (uint32_t)rows->cells.count;
    for (int k = 0; k < SITES_PER_CELL; k++)
      array_push(&rows->sites,
                 (FlowSite){point_at(job, lerp(from, to, (k + 0.5) / SITES_PER_CELL)), index});
    array_push(&rows->cells, (FlowCell){point_at(job, *at), tangent_at(job, *at),
                                        job->widths[edge_at(job, *at)], job->row, (uint32_t)i});
    buckets_add(&job->centers, box_at(point_at(job, *at)), index);
  }
  job->row++;
}

static void divide_row(Divider *job) {
  job->cells_before.count = job->stops.count = 0;
  array_push(&job->cells_before, 0);
  for (size_t i = 0; i + 1 < job->count; i++) {
    array_push(&job->cells_before,
               job->cells_before.at[i] +
                   vec_distance(job->points[i], job->points[i + 1]) / job->widths[i]);
    add_stop(job, i, 0, 0);
    add_stop(job, i, 0.5, 0);
    add_stops_beside(job, i);
  }
  add_stop(job, job->count - 2, 1, 0);
  array_sort(&job->stops, compare_stops);
  Stop *stops = job->stops.at;
  share_gains(stops, job->stops.count);
  Numbers alongs = {0};
  for (uint32_t i = choose_stops(stops, (uint32_t)job->stops.count, array_last(&job->cells_before));
       i != NONE; i = stops[i].before)
    array_push(&alongs, stops[i].along);
  for (size_t i = 0; i < alongs.count / 2; i++) SWAP(alongs.at[i], alongs.at[alongs.count - 1 - i]);
  add_cells(job, &alongs);
  array_free(&alongs);
}

// A stretch that runs too near the outline would have cells that are cut in half.
static void divide_line(Divider *job, const Region *within, const Vec *points, size_t count) {
  double *widths = NEW(double, count);
  field_sample(job->width, points, count, widths);
  for (size_t first = 0, end = 0; first < count; first = ++end) {
    while (end < count && !region_is_near(within, points[end], WALL_ROOM * widths[end])) end++;
    job->points = points + first;
    job->widths = widths + first;
    job->count = end - first;
    if (job->count > 1) divide_row(job);
  }
  memory_free(widths);
}

bool flow_rows_make(const GridSpec *spec, FlowRows *rows, Error *error) {
  *rows = (FlowRows){0};
  const Region *within = shapes_region(spec->within);
  if (!within->has_area) return true;
  LengthSurvey survey = survey_lengths(within, spec->widths);
  if (survey.squares > MOST_CELLS)
    return fail(error,
                "the maze would have %.0f cells, and the limit for a flow maze is 2 million; use "
                "larger cells",
                survey.squares);
  Field *spacing = field_join_number(OPERATOR_MULTIPLY, object_keep(spec->widths), LINE_SPACING);
  Shapes *lines =
      flow_lines(&(FlowSpec){within, spec->heading, spacing, NAN, INFINITY, spec->seed}, error);
  object_drop(spacing);
  if (!lines)
    return fail(error, "'cell' falls to 0 or nearly; keep it above 0, as in field:remap(2, 10)");
  Divider job = {spec->widths, rows,
                 .centers =
                     buckets_new(within->bounds, lesser(2 * survey.low, box_size(within->bounds)),
                                 16 + 4 * survey.squares)};
  for (const Contour *line = lines->contours.at; line < lines->contours.at + lines->contours.count;
       line++)
    divide_line(&job, within, contour_points(lines, line), line->count);
  buckets_free(&job.centers);
  array_free(&job.cells_before);
  array_free(&job.stops);
  object_drop(lines);
  return true;
}

void flow_rows_free(FlowRows *rows) {
  array_free(&rows->cells);
  array_free(&rows->sites);
}
