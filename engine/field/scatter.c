// Bridson's method: each point in turn offers places round itself, and a place is taken if no point
// lies within its spacing. A sweep over a grid starts each island.
#include "field/scatter.h"

#include "base/random.h"

static const double MOST_POINTS = 1e7;
static const double LEAST_SIDE = 1e-100; // Much below it, an area would round to 0.
enum { OFFERS = 20, SURVEY_SIDE = 64 };

typedef struct {
  const Region *region;
  const Field *spacing;
  Random random;
  Points *points;
  Numbers gaps; // The spacing at each point.
  Indices next; // The point added before this one to the same square.
  uint32_t *squares;
  size_t cols, rows;
  double pitch;
  bool collapsed; // The spacing fell to 0 somewhere.
} Scatter;

static size_t square_of(const Scatter *scatter, double offset, size_t count) {
  return (size_t)clamp(offset / scatter->pitch, 0, (double)count - 1);
}

static bool is_crowded(const Scatter *scatter, Vec place, double gap) {
  Box bounds = scatter->region->bounds;
  size_t left = square_of(scatter, place.x - gap - bounds.left, scatter->cols);
  size_t right = square_of(scatter, place.x + gap - bounds.left, scatter->cols);
  size_t bottom = square_of(scatter, place.y + gap - bounds.top, scatter->rows);
  for (size_t row = square_of(scatter, place.y - gap - bounds.top, scatter->rows); row <= bottom;
       row++) {
    for (size_t col = left; col <= right; col++) {
      for (uint32_t i = scatter->squares[row * scatter->cols + col]; i != NONE;
           i = scatter->next.at[i]) {
        Vec apart = vec_sub(scatter->points->at[i], place);
        if (vec_dot(apart, apart) < gap * gap) return true;
      }
    }
  }
  return false;
}

static void offer(Scatter *scatter, Vec place, double gap) {
  Box bounds = scatter->region->bounds;
  if (isnan(gap) || !box_holds(bounds, box_at(place))) return;
  if ((gap > 0 && is_crowded(scatter, place, gap)) || !region_contains(scatter->region, place))
    return;
  scatter->collapsed |= gap <= 0;
  uint32_t *square =
      &scatter->squares[square_of(scatter, place.y - bounds.top, scatter->rows) * scatter->cols +
                        square_of(scatter, place.x - bounds.left, scatter->cols)];
  array_push(&scatter->next, *square);
  *square = (uint32_t)scatter->points->count;
  array_push(scatter->points, place);
  array_push(&scatter->gaps, gap);
}

static void offer_round(Scatter *scatter, size_t point, double least_gap) {
  const Vec golden_turn = {-0.7373688780783197, 0.6754902942615238};
  Vec places[OFFERS], direction = vec_heading(360 * random_unit(&scatter->random));
  double gaps[OFFERS];
  for (int i = 0; i < OFFERS; i++, direction = vec_turn(direction, golden_turn))
    places[i] = vec_step(scatter->points->at[point], direction,
                         scatter->gaps.at[point] * random_between(&scatter->random, 1, 1.6));
  scatter->spacing->sample(scatter->spacing, places, OFFERS, gaps);
  for (int i = 0; i < OFFERS; i++)
    offer(scatter, places[i], gaps[i] > 0 && gaps[i] < least_gap ? least_gap : gaps[i]);
}

// About how many points the bounds would hold. `inside` gets how many the area would.
static double survey(const Region *region, const Field *spacing, double *inside) {
  Box box = region->bounds;
  double all = 0, patch = box_width(box) * box_height(box) / (SURVEY_SIDE * SURVEY_SIDE);
  enum { COUNT = SURVEY_SIDE * SURVEY_SIDE };
  Vec *places = NEW(Vec, COUNT);
  double *gaps = NEW(double, COUNT);
  for (int i = 0; i < COUNT; i++) places[i] = box_cell_center(box, SURVEY_SIDE, i);
  field_sample(spacing, places, COUNT, gaps);
  for (int i = 0; i < COUNT; i++) {
    double held = gaps[i] > 0 ? 0.65 * patch / gaps[i] / gaps[i] : 0;
    all += held;
    if (region_contains(region, places[i])) *inside += held;
  }
  memory_free(places);
  memory_free(gaps);
  return all;
}

bool scatter_points(const Region *region, const Field *spacing, uint64_t seed, Points *points,
                    Error *error) {
  Box box = region->bounds;
  if (!(box_width(box) > LEAST_SIDE && box_height(box) > LEAST_SIDE)) return true;
  double expected = 0, squares = clamp(survey(region, spacing, &expected), 1024, 2 * MOST_POINTS);
  Scatter scatter = {
      .region = region, .spacing = spacing, .random = random_from(seed), .points = points};
  scatter.pitch =
      greater(sqrt(box_width(box) * box_height(box) / squares), box_size(box) / squares);
  scatter.cols = (size_t)greater(1, ceil(box_width(box) / scatter.pitch));
  scatter.rows = (size_t)greater(1, ceil(box_height(box) / scatter.pitch));
  size_t count = scatter.cols * scatter.rows, done = 0;
  scatter.squares = memset(NEW(uint32_t, count), 0xff, count * sizeof(uint32_t));

  bool fits = expected <= MOST_POINTS;
  size_t first = random_below(&scatter.random, count);
  for (size_t i = 0; i < count && fits && !scatter.collapsed; i++) {
    size_t row = (first + i) % count / scatter.cols, col = (first + i) % scatter.cols;
    Vec place;
    place.x = lerp(box.left, box.right,
                   ((double)col + random_unit(&scatter.random)) / (double)scatter.cols);
    place.y = lerp(box.top, box.bottom,
                   ((double)row + random_unit(&scatter.random)) / (double)scatter.rows);
    offer(&scatter, place, field_at(spacing, place));
    for (; done < points->count && fits && !scatter.collapsed; done++) {
      offer_round(&scatter, done, scatter.pitch / 100);
      fits = (double)points->count <= MOST_POINTS;
    }
  }
  memory_free(scatter.squares);
  array_free(&scatter.next);
  array_free(&scatter.gaps);
  if (scatter.collapsed)
    return fail(error, "'spacing' falls to 0 or below; keep it above 0, as in field:remap(2, 10)");
  return fits || fail(error, "that would be over 10 million points; make 'spacing' larger");
}
