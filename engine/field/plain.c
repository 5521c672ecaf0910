#include "field/plain.h"

#include "field/arithmetic.h"
#include "field/kernels.h"

typedef struct {
  Field field;
  Vec from, to;
  double radius;
} Slope;

static void sample_linear(const Field *field, const Vec *points, size_t count, double *values) {
  const Slope *slope = (const Slope *)field;
  for (size_t i = 0; i < count; i++) values[i] = segment_project(slope->from, slope->to, points[i]);
}

// The point's x or y, less `from`, times `factor`.
static Field *offset_along(bool is_y, double from, double factor) {
  return field_join_number(OPERATOR_MULTIPLY,
                           field_join_number(OPERATOR_SUBTRACT, field_coordinate(is_y), from),
                           factor);
}

Field *field_linear(Vec from, Vec to) {
  Slope *slope = field_new(sizeof(Slope), "linear", sample_linear, NULL);
  slope->from = from;
  slope->to = to;
  Vec along = vec_sub(to, from), rate = vec_scale(along, 1 / vec_dot(along, along));
  Field *share = field_join(OPERATOR_ADD, offset_along(false, from.x, rate.x),
                            offset_along(true, from.y, rate.y));
  slope->field.equivalent =
      field_join_number(OPERATOR_LESSER, field_join_number(OPERATOR_GREATER, share, 0), 1);
  HASH_NUMBERS(&slope->field.digest, from.x, from.y, to.x, to.y);
  return &slope->field;
}

static void sample_radial(const Field *field, const Vec *points, size_t count, double *values) {
  const Slope *slope = (const Slope *)field;
  CPU_PICK(radial_sample)(slope->from, slope->radius, points, count, values);
}

Field *field_radial(Vec center, double radius) {
  Slope *slope = field_new(sizeof(Slope), "radial", sample_radial, NULL);
  slope->from = center;
  slope->radius = radius;
  Field *square = field_join(
      OPERATOR_ADD, field_join_number(OPERATOR_POWER, offset_along(false, center.x, 1 / radius), 2),
      field_join_number(OPERATOR_POWER, offset_along(true, center.y, 1 / radius), 2));
  slope->field.equivalent =
      field_join_number(OPERATOR_LESSER, field_join_number(OPERATOR_POWER, square, 0.5), 1);
  HASH_NUMBERS(&slope->field.digest, center.x, center.y, radius);
  return &slope->field;
}

static void sample_x(const Field *field, const Vec *points, size_t count, double *values) {
  (void)field;
  for (size_t i = 0; i < count; i++) values[i] = points[i].x;
}

static void sample_y(const Field *field, const Vec *points, size_t count, double *values) {
  (void)field;
  for (size_t i = 0; i < count; i++) values[i] = points[i].y;
}

static Interval bound_coordinate(const Field *field, Box box) {
  return field->sample == sample_y ? (Interval){box.top, box.bottom, false}
                                   : (Interval){box.left, box.right, false};
}

static void fill_coordinate(const Field *field, const FieldQuery *query, double *values) {
  const Samples *samples = query->samples;
  memcpy(values, field->sample == sample_y ? samples->y : samples->x,
         samples->count * sizeof *values);
}

static FieldBounds bound_painted_coordinate(const Field *field, const FieldArea *area) {
  Interval values = bound_coordinate(field, area->box);
  return (FieldBounds){.values = values,
                       .steepness = 1,
                       .rounding = FLOAT_ROUNDING * (interval_size(values) + box_size(area->box))};
}

static void fill_near_coordinate(const Field *field, const FieldQuery *query, float *values) {
  const Samples *samples = query->samples;
  bool is_y = field->sample == sample_y;
  for (size_t at = 0; at < samples->count; at += SPAN)
    SPAN_AT(values + at) = SPAN_AT((is_y ? samples->near_y : samples->near_x) + at) +
                           (float)(is_y ? samples->origin.y : samples->origin.x);
}

Field *field_coordinate(bool is_y) {
  static const FieldKind KIND = {.bound = bound_coordinate,
                                 .bound_painted = bound_painted_coordinate,
                                 .fill = fill_coordinate,
                                 .fill_singles = fill_near_coordinate};
  return field_new(sizeof(Field), is_y ? "y" : "x", is_y ? sample_y : sample_x, &KIND);
}

typedef struct {
  Field field;
  Box box;
  size_t cols, rows;
  Interval extent;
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

static Interval bound_table(const Field *field, Box box) {
  const Table *table = (const Table *)field;
  return box_touches(table->box, box) ? table->extent : INTERVAL_NONE;
}

Field *field_table(const Column *values, size_t cols, Box box) {
  static const FieldKind KIND = {.bound = bound_table};
  Table *table = field_new(sizeof(Table), "table", sample_table, &KIND);
  table->extent = (Interval){column_summary(values)->low, column_summary(values)->high, true};
  table->box = box;
  table->cols = cols;
  table->rows = values->count / cols;
  table->field.owns[0] = object_keep(values);
  table->field.sharp = true;
  HASH_NUMBERS(&table->field.digest, (double)cols, box.left, box.top, box.right, box.bottom);
  hash_numbers(&table->field.digest, values->at, values->count);
  return &table->field;
}
