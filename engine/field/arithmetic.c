#include "field/arithmetic.h"

typedef struct {
  Field field;
  double value;
} Constant;

static void sample_constant(const Field *field, const Vec *points, size_t count, double *values) {
  (void)points;
  for (size_t i = 0; i < count; i++) values[i] = ((const Constant *)field)->value;
}

static Interval bound_constant(const Field *field, Box box) {
  (void)box;
  return interval_of(((const Constant *)field)->value);
}

const FieldKind CONSTANT_KIND = {.bound = bound_constant}, ARITHMETIC_KIND = {0};

Field *field_constant(double value) {
  Constant *constant = field_new(sizeof(Constant), "constant", sample_constant, &CONSTANT_KIND);
  constant->value = value;
  HASH_NUMBERS(&constant->field.digest, value);
  return &constant->field;
}

// Returns 0 for a constant, which needs only one value, and otherwise 1.
static size_t sample_operand(const Field *field, const Vec *points, size_t count, double *values) {
  if (field->kind == &CONSTANT_KIND) {
    *values = ((const Constant *)field)->value;
    return 0;
  }
  field->sample(field, points, count, values);
  return 1;
}

static void sample_arithmetic(const Field *field, const Vec *points, size_t count, double *values) {
  if (!count) return;
  Operator operation = ((const Arithmetic *)field)->operation;
  double rights[FIELD_BATCH];
  size_t left_step = sample_operand(field->owns[0], points, count, values),
         right_step = sample_operand(field->owns[1], points, count, rights);
  double first = *values;
  if (count == 1)
    *values = operator_result(operation, first, *rights);
  else
    operator_apply_to(operation,
                      (Operands){left_step ? values : &first, rights, left_step, right_step}, count,
                      values);
}

Field *field_operate(Operator operation, const Field *left, const Field *right) {
  Arithmetic *made =
      field_new(sizeof(Arithmetic), OPERATOR_NAMES[operation], sample_arithmetic, &ARITHMETIC_KIND);
  made->operation = operation;
  field_include(&made->field, 0, left);
  field_include(&made->field, 1, right);
  // These make steps, or edges where the values run out.
  made->field.sharp |= operation == OPERATOR_MODULO || operation == OPERATOR_FLOOR_DIVIDE ||
                       operation == OPERATOR_POWER || operation == OPERATOR_LOG ||
                       operation == OPERATOR_EASE;
  return &made->field;
}

Field *field_join(Operator operation, Field *left, Field *right) {
  Field *made = field_operate(operation, left, right);
  object_drop(left);
  object_drop(right);
  return made;
}
