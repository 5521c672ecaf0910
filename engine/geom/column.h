// A column holds one number for each item of a set. NaN stands for a missing entry.
#pragma once

#include "base/hash.h"
#include "base/object.h"
#include "geom/vec.h"

// Of the entries that are not missing. With none, `low` is the greater.
typedef struct {
  bool is_known;
  double low, high;
  size_t present;
} ColumnSummary;

typedef struct {
  Object object;
  size_t count;
  double *at;
  // Worked out on first use.
  ColumnSummary summary;
  bool has_sum;
  double sum;
  double *totals;
} Column;

extern const ObjectType COLUMN_TYPE;

Column *column_new(size_t count);

// For a caller that sets every entry.
Column *column_new_unset(size_t count);

// Takes over the numbers and empties the list.
Column *column_take(Numbers *numbers);

// The same, as x and y in turn.
Column *column_of_points(Points *points);

// Each index plus `offset`, missing where it is NONE.
Column *column_of_indices(const uint32_t *indices, size_t count, double offset);

const ColumnSummary *column_summary(const Column *column);

// Of the entries that are not missing, added in order.
double column_sum(const Column *column);

// The index of the weight that lies at a share of their sum, or SIZE_MAX when none is above 0.
size_t column_pick(const Column *weights, double share);

// For each entry, the sum of those that are above 0, up to and with it.
const double *column_totals(const Column *column);

// An argument that is one number for all items, or a column.
typedef struct {
  const Column *column;
  double constant;
} PerItem;

static inline double per_item(PerItem argument, size_t item) {
  return argument.column ? argument.column->at[item] : argument.constant;
}

void per_item_hash(Hash *hash, PerItem value);

// The arithmetic that columns and fields share. A result that is not finite is missing.
typedef enum {
  OPERATOR_ADD,
  OPERATOR_SUBTRACT,
  OPERATOR_MULTIPLY,
  OPERATOR_DIVIDE,
  OPERATOR_FLOOR_DIVIDE,
  OPERATOR_MODULO,
  OPERATOR_POWER,
  OPERATOR_LESSER,
  OPERATOR_GREATER,
  OPERATOR_DEFAULT,
  OPERATOR_ABS,
  OPERATOR_EASE,
  OPERATOR_LOG,
  OPERATOR_SINE,
  OPERATOR_HEADING,
} Operator;

enum { OPERATOR_COUNT = OPERATOR_HEADING + 1 };

// In the order of Operator, ending in NULL. Digests depend on these names.
extern const char *const OPERATOR_NAMES[];

double operator_result(Operator operation, double left, double right);

// Replaces each left[i] with `left[i] operator right[i * right_step]`.
void operator_apply(Operator operation, double *left, const double *right, size_t right_step,
                    size_t count);

// Each side is a list, with a step of 1, or one number for all, with a step of 0.
typedef struct {
  const double *left, *right;
  size_t left_step, right_step;
} Operands;

// The same bits, on vectors and into `out`, which may be one of the lists.
void operator_apply_to(Operator operation, Operands operands, size_t count, double *out);

// The same for whole columns. Long ones are shared among threads.
Column *column_operate(Operator operation, PerItem left, PerItem right, size_t count);
