#include "geom/column.h"

#include "base/threads.h"
#include "geom/column_kernels.h"

static void destroy(void *object) {
  memory_free(((Column *)object)->at);
  memory_free(((Column *)object)->totals);
}

const ObjectType COLUMN_TYPE = {"column", destroy};

Column *column_new(size_t count) {
  return column_take(&(Numbers){NEW(double, count), count, count});
}

Column *column_new_unset(size_t count) {
  return column_take(&(Numbers){memory_resize(NULL, count, sizeof(double)), count, count});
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
  if (!summary->is_known) *summary = CPU_PICK(summarise)(column->at, column->count);
  return summary;
}

double column_sum(const Column *column) {
  if (column->has_sum) return column->sum;
  double sum = 0;
  for (size_t i = 0; i < column->count; i++)
    if (!isnan(column->at[i])) sum += column->at[i];
  ((Column *)column)->has_sum = true;
  return ((Column *)column)->sum = sum;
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

static double operate(Operator operation, double a, double b) {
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

double operator_result(Operator operation, double left, double right) {
  double result = operate(operation, left, right);
  return isfinite(result) ? result : NAN;
}

static Operands operands_from(Operands all, size_t first) {
  all.left += first * all.left_step;
  all.right += first * all.right_step;
  return all;
}

void operator_apply_to(Operator operation, Operands operands, size_t count, double *out) {
  size_t at = CPU_PICK(operate_on_vectors)(operation, operands, count, out);
  for (; at < count; at++)
    out[at] = operator_result(operation, operands.left[at * operands.left_step],
                              operands.right[at * operands.right_step]);
}

void operator_apply(Operator operation, double *left, const double *right, size_t right_step,
                    size_t count) {
  operator_apply_to(operation, (Operands){left, right, 1, right_step}, count, left);
}

typedef struct {
  Operator operation;
  Operands operands;
  Column *result;
} Operation;

static void operate_on_chunk(void *context, size_t first, size_t end) {
  const Operation *all = context;
  operator_apply_to(all->operation, operands_from(all->operands, first), end - first,
                    all->result->at + first);
}

Column *column_operate(Operator operation, PerItem left, PerItem right, size_t count) {
  bool is_slow = operation >= OPERATOR_LOG ||
                 (operation == OPERATOR_POWER && (right.column || right.constant != 2));
  Operation all = {operation,
                   {left.column ? left.column->at : &left.constant,
                    right.column ? right.column->at : &right.constant, left.column != NULL,
                    right.column != NULL},
                   column_new_unset(count)};
  threads_for_chunks(count, is_slow ? 1 << 13 : 1 << 18, operate_on_chunk, &all);
  return all.result;
}

void per_item_hash(Hash *hash, PerItem value) {
  if (value.column)
    hash_numbers(hash, value.column->at, value.column->count);
  else
    HASH_NUMBERS(hash, value.constant);
}
