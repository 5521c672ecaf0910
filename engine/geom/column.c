#include "geom/column.h"

static void destroy(void *object) {
  memory_free(((Column *)object)->at);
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

Column *column_of_indices(const uint32_t *indices, size_t count, double offset) {
  Column *column = column_new(count);
  for (size_t i = 0; i < count; i++) column->at[i] = indices[i] == NONE ? NAN : indices[i] + offset;
  return column;
}

bool column_extent(const Column *column, double *low, double *high) {
  *low = INFINITY;
  *high = -INFINITY;
  for (size_t i = 0; i < column->count; i++) {
    *low = lesser(column->at[i], *low);
    *high = greater(column->at[i], *high);
  }
  return *low <= *high;
}

const char *const OPERATOR_NAMES[] = {
    "add",     "subtract", "multiply", "divide", "floor_divide", "modulo", "power",   "lesser",
    "greater", "default",  "abs",      "ease",   "log",          "sine",   "heading", NULL};

static inline double operate(Operator operation, double a, double b) {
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

void operator_apply(Operator operation, double *left, const double *right, size_t right_step,
                    size_t count) {
  for (size_t i = 0; i < count; i++) {
    double result = operate(operation, left[i], right[i * right_step]);
    left[i] = isfinite(result) ? result : NAN;
  }
}
