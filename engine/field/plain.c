#include "field/plain.h"

#include "geom/region.h"

typedef struct {
  Field field;
  Vec from, to;
  double radius;
} Slope;

static void sample_linear(const Field *field, const Vec *points, size_t count, double *values) {
  const Slope *slope = (const Slope *)field;
  for (size_t i = 0; i < count; i++) values[i] = segment_project(slope->from, slope->to, points[i]);
}

Field *field_linear(Vec from, Vec to) {
  Slope *slope = field_new(sizeof(Slope), "linear", sample_linear);
  slope->from = from;
  slope->to = to;
  HASH_NUMBERS(&slope->field.digest, from.x, from.y, to.x, to.y);
  return &slope->field;
}

static void sample_radial(const Field *field, const Vec *points, size_t count, double *values) {
  const Slope *slope = (const Slope *)field;
  for (size_t i = 0; i < count; i++)
    values[i] = lesser(vec_distance(slope->from, points[i]) / slope->radius, 1);
}

Field *field_radial(Vec center, double radius) {
  Slope *slope = field_new(sizeof(Slope), "radial", sample_radial);
  slope->from = center;
  slope->radius = radius;
  HASH_NUMBERS(&slope->field.digest, center.x, center.y, radius);
  return &slope->field;
}

// Points come in runs of neighbours, and each bounds the next one's distance and often its side.
static void sample_distance(const Field *field, const Vec *points, size_t count, double *values) {
  const Region *region = field->owns[0];
  double last = INFINITY;
  bool inside = false;
  for (size_t i = 0; i < count; i++) {
    double moved = i ? vec_distance(points[i - 1], points[i]) : INFINITY;
    if (!(moved * 1.001 < last)) inside = region_contains(region, points[i]);
    last = region_nearest_within(region, points[i], (last + moved) * 1.001 + 1e-3, NULL);
    values[i] = !region->edges.count ? NAN : inside ? -last : last;
  }
}

Field *field_distance(const Shapes *shapes) {
  Field *field = field_new(sizeof(Field), "distance", sample_distance);
  field->owns[0] = object_keep(shapes_region(shapes));
  field->sharp = true; // It is measured in lengths, so a ramp's 0..1 may be less than a pixel.
  hash_join(&field->digest, shapes_digest(shapes));
  return field;
}

static void sample_x(const Field *field, const Vec *points, size_t count, double *values) {
  (void)field;
  for (size_t i = 0; i < count; i++) values[i] = points[i].x;
}

static void sample_y(const Field *field, const Vec *points, size_t count, double *values) {
  (void)field;
  for (size_t i = 0; i < count; i++) values[i] = points[i].y;
}

Field *field_coordinate(bool is_y) {
  return field_new(sizeof(Field), is_y ? "y" : "x", is_y ? sample_y : sample_x);
}

typedef struct {
  Field field;
  Box box;
  size_t cols, rows;
} Table;

static void sample_table(const Field *field, const Vec *points, size_t count, double *values) {
  const Table *table = (const Table *)field;
  const Column *column = field->owns[0];
  for (size_t i = 0; i < count; i++) {
    double col = (points[i].x - table->box.left) / box_width(table->box) * (double)table->cols;
    double row = (points[i].y - table->box.top) / box_height(table->box) * (double)table->rows;
    bool inside = col >= 0 && col < (double)table->cols && row >= 0 && row < (double)table->rows;
    values[i] = inside ? column->at[(size_t)row * table->cols + (size_t)col] : NAN;
  }
}

Field *field_table(const Column *values, size_t cols, Box box) {
  Table *table = field_new(sizeof(Table), "table", sample_table);
  table->box = box;
  table->cols = cols;
  table->rows = values->count / cols;
  table->field.owns[0] = object_keep(values);
  table->field.sharp = true;
  HASH_NUMBERS(&table->field.digest, (double)cols, box.left, box.top, box.right, box.bottom);
  hash_numbers(&table->field.digest, values->at, values->count);
  return &table->field;
}
