#include "field/arithmetic.h"

#include "field/kernels.h"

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

void operator_apply_many(Operator operation, double *left, const double *right, size_t right_step,
                         size_t count) {
  size_t done = 0;
  // Those two powers are not worked out by pow.
  if (count >= SPAN && !right_step && !isnan(*right) &&
      (operation == OPERATOR_SINE ||
       (operation == OPERATOR_POWER && *right != 2 && *right != 0.5))) {
    done = count / SPAN * SPAN;
    CPU_PICK(operate_exactly)(operation, left, *right, done);
  }
  operator_apply(operation, left + done, right, right_step, count - done);
}

static void sample_arithmetic(const Field *field, const Vec *points, size_t count, double *values) {
  const Field *left = field->owns[0];
  const Field *right = field->owns[1];
  double operands[FIELD_BATCH];
  left->sample(left, points, count, values);
  bool varies = right->kind != &CONSTANT_KIND;
  right->sample(right, points, varies ? count : 1, operands);
  operator_apply_many(((const Arithmetic *)field)->operation, values, operands, varies, count);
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
