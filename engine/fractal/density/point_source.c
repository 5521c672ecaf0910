#include "fractal/density/point_source.h"

#include "base/sort.h"

const ObjectType POINT_SOURCE_TYPE = {"spray", NULL};

static void find_range(const ColoredPoint *points, size_t count, bool is_y, double outliers,
                       double *low, double *high) {
  uint64_t *keys = NEW(uint64_t, count);
  for (size_t i = 0; i < count; i++) keys[i] = sort_key(is_y ? points[i].y : points[i].x);
  uint32_t *order = sort_order(keys, count);
  size_t skipped = (size_t)(outliers * (double)count);
  const ColoredPoint *least = &points[order[skipped]], *most = &points[order[count - 1 - skipped]];
  *low = is_y ? least->y : least->x;
  *high = is_y ? most->y : most->x;
  memory_free(order);
  memory_free(keys);
}

// The perplexity of a coarse grid's counts, as a share of its squares.
static double cover_of(const ColoredPoint *points, size_t count, Box box) {
  enum { SIDE = 64 };
  uint32_t counts[SIDE * SIDE] = {0};
  double total = 0, entropy = 0;
  for (size_t i = 0; i < count; i++) {
    double col = (points[i].x - box.left) / box_size(box) * SIDE,
           row = (points[i].y - box.top) / box_size(box) * SIDE;
    if (!(col >= 0 && col < SIDE && row >= 0 && row < SIDE)) continue;
    counts[(int)row * SIDE + (int)col]++;
    total++;
  }
  for (int i = 0; i < SIDE * SIDE; i++)
    if (counts[i]) entropy -= counts[i] / total * log(counts[i] / total);
  return exp(entropy) / (SIDE * SIDE);
}

PointSurvey point_source_survey(const PointSource *source, double outliers) {
  ColoredPoint *points = NEW(ColoredPoint, POINT_BATCH);
  source->make(source, 0, points);
  size_t count = 0;
  for (size_t i = 0; i < POINT_BATCH; i++)
    if (points[i].color & 255) points[count++] = points[i];
  PointSurvey survey = {BOX_EMPTY, 0};
  if (count > POINT_BATCH / 100) {
    find_range(points, count, false, outliers, &survey.box.left, &survey.box.right);
    find_range(points, count, true, outliers, &survey.box.top, &survey.box.bottom);
    survey.cover = cover_of(points, count, survey.box);
  }
  memory_free(points);
  return survey;
}
