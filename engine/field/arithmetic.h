// Constants, and the operators that join two fields.
#pragma once

#include "field/field.h"

// Its operands are the first two objects that it owns.
typedef struct {
  Field field;
  Operator operation;
} Arithmetic;

extern const FieldKind CONSTANT_KIND, ARITHMETIC_KIND;

Field *field_constant(double value);
Field *field_operate(Operator operation, const Field *left, const Field *right);

// These two take over their fields, so that calls can be nested.
Field *field_join(Operator operation, Field *left, Field *right);

static inline Field *field_join_number(Operator operation, Field *left, double right) {
  return field_join(operation, left, field_constant(right));
}
