#include "geom/column.h"

static void destroy(void *object) {
  memory_free(((Column *)object)->at);
  memory_free(((Column *)object)->totals);
}

const ObjectType COLUMN_TYPE = {"column", destroy};

Column *column_new(size_t count) {
  return column_take(&(Numbers){NEW(double, count), count, count});
}

Column *column_take(Numbers *numbers) {
  Column *column = object_new(&COLUMN_TYPE, sizeof(Column));
  column->at = array_reserve(numbers, 0);
  column->count = numbers->count;
  *numbers = (Numbers){0};
  return column;
}

Column *column_of_points(Points *points) {
  Numbers numbers = {(double *)points->at, 2 * points->count, 2 * points->capacity};
  *points = (Points){0};
  return column_take(&numbers);
}

Column *column_of_indices(const uint32_t *indices, size_t count, double offset) {
  Column *column = column_new(count);
  for (size_t i = 0; i < count; i++) column->at[i] = indices[i] == NONE ? NAN : indices[i] + offset;
  return column;
}

const ColumnSummary *column_summary(const Column *column) {
  ColumnSummary *summary = &((Column *)column)->summary;
  if (summary->is_known) return summary;
  ColumnSummary found = {true, INFINITY, -INFINITY, 0, 0};
  for (size_t i = 0; i < column->count; i++) {
    if (isnan(column->at[i])) continue;
    found.low = lesser(column->at[i], found.low);
    found.high = greater(column->at[i], found.high);
    found.sum += column->at[i];
    found.present++;
  }
  *summary = found;
  return summary;
}

const double *column_totals(const Column *column) {
  if (column->totals) return column->totals;
  double *totals = ((Column *)column)->totals = NEW(double, column->count), sum = 0;
  for (size_t i = 0; i < column->count; i++)
    totals[i] = sum += column->at[i] > 0 ? column->at[i] : 0;
  return totals;
}

size_t column_pick(const Column *weights, double share) {
  const double *totals = column_totals(weights);
  double sum = weights->count ? totals[weights->count - 1] : 0;
  if (!(sum > 0)) return SIZE_MAX;
  // The first total above the goal belongs to a weight above 0, and there always is one.
  double goal = clamp(share * sum, 0, nextafter(sum, 0));
  size_t index = 0;
  for (size_t count = weights->count; count > 1; count -= count / 2)
    if (totals[index + count / 2 - 1] <= goal) index += count / 2;
  return index;
}

const char *const OPERATOR_NAMES[] = {
    "add",     "subtract", "multiply", "divide", "floor_divide", "modulo", "power",   "lesser",
    "greater", "default",  "abs",      "ease",   "log",          "sine",   "heading", NULL};

static inline __attribute__((always_inline)) double operate(Operator operation, double a,
                                                            double b) {
  if (operation == OPERATOR_DEFAULT) return isnan(a) ? b : a;
  if (isnan(a) || isnan(b)) return NAN;
  switch (operation) {
  case OPERATOR_ADD: return a + b;
  case OPERATOR_SUBTRACT: return a - b;
  case OPERATOR_MULTIPLY: return a * b;
  case OPERATOR_DIVIDE: return a / b;
  case OPERATOR_FLOOR_DIVIDE: return floor(a / b);
  case OPERATOR_MODULO: return a - floor(a / b) * b;
  case OPERATOR_POWER: return b == 2 ? a * a : b == 0.5 ? sqrt(a) : pow(a, b);
  case OPERATOR_LESSER: return lesser(a, b);
  case OPERATOR_GREATER: return greater(a, b);
  case OPERATOR_ABS: return fabs(a);
  case OPERATOR_EASE: return smoothstep(a);
  case OPERATOR_SINE: return vec_heading(a).y;
  case OPERATOR_HEADING: return vec_angle((Vec){a, b});
  default: return log(a);
  }
}

// With a constant operator, the compiler leaves the choice out of the loop.
static inline __attribute__((always_inline)) void
apply(Operator operation, double *left, const double *right, size_t right_step, size_t count) {
  for (size_t i = 0; i < count; i++) {
    double result = operate(operation, left[i], right[i * right_step]);
    left[i] = isfinite(result) ? result : NAN;
  }
}

void operator_apply(Operator operation, double *left, const double *right, size_t right_step,
                    size_t count) {
  switch (operation) {
  case OPERATOR_ADD: apply(OPERATOR_ADD, left, right, right_step, count); return;
  case OPERATOR_SUBTRACT: apply(OPERATOR_SUBTRACT, left, right, right_step, count); return;
  case OPERATOR_MULTIPLY: apply(OPERATOR_MULTIPLY, left, right, right_step, count); return;
  default: apply(operation, left, right, right_step, count);
  }
}

void per_item_hash(Hash *hash, PerItem value) {
  if (value.column)
    hash_numbers(hash, value.column->at, value.column->count);
  else
    HASH_NUMBERS(hash, value.constant);
}
