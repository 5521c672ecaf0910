#include "field/field.h"

#include "base/threads.h"

static void destroy(void *object) {
  Field *field = object;
  for (size_t i = 0; i < COUNT_OF(field->owns); i++) object_drop(field->owns[i]);
}

const ObjectType FIELD_TYPE = {"field", destroy};

void *field_new(size_t size, const char *kind, FieldSampler *sample) {
  Field *field = object_new(&FIELD_TYPE, size);
  field->sample = sample;
  field->digest = hash_of(kind);
  field->cost = 1;
  return field;
}

void field_include(Field *field, int slot, const Field *part) {
  field->owns[slot] = object_keep(part);
  field->sharp |= part->sharp;
  field->has_lens |= part->has_lens;
  field->cost += part->cost;
  if (part->depth >= field->depth) field->depth = part->depth + 1;
  hash_join(&field->digest, part->digest);
}

typedef struct {
  Field field;
  double value;
} Constant;

static void sample_constant(const Field *field, const Vec *points, size_t count, double *values) {
  (void)points;
  for (size_t i = 0; i < count; i++) values[i] = ((const Constant *)field)->value;
}

Field *field_constant(double value) {
  Constant *constant = field_new(sizeof(Constant), "constant", sample_constant);
  constant->value = value;
  HASH_NUMBERS(&constant->field.digest, value);
  return &constant->field;
}

typedef struct {
  Field field;
  Operator operation;
} Arithmetic;

static void sample_arithmetic(const Field *field, const Vec *points, size_t count, double *values) {
  const Field *left = field->owns[0];
  const Field *right = field->owns[1];
  double operands[FIELD_BATCH];
  left->sample(left, points, count, values);
  right->sample(right, points, count, operands);
  operator_apply(((const Arithmetic *)field)->operation, values, operands, 1, count);
}

Field *field_operate(Operator operation, const Field *left, const Field *right) {
  Arithmetic *made = field_new(sizeof(Arithmetic), OPERATOR_NAMES[operation], sample_arithmetic);
  made->operation = operation;
  field_include(&made->field, 0, left);
  field_include(&made->field, 1, right);
  // These make steps, or edges where the values run out.
  made->field.sharp |= operation == OPERATOR_MODULO || operation == OPERATOR_FLOOR_DIVIDE ||
                       operation == OPERATOR_POWER || operation == OPERATOR_LOG;
  return &made->field;
}

enum { TASK_SIZE = 8 * FIELD_BATCH };

typedef struct {
  const Field *field;
  const Vec *points;
  size_t count;
  double *values;
} Sampling;

static void sample_task(void *context, size_t task, int thread) {
  (void)thread;
  const Sampling *all = context;
  for (size_t at = task * TASK_SIZE; at < all->count && at < (task + 1) * TASK_SIZE;
       at += FIELD_BATCH) {
    size_t count = all->count - at < FIELD_BATCH ? all->count - at : FIELD_BATCH;
    all->field->sample(all->field, all->points + at, count, all->values + at);
  }
}

void field_sample(const Field *field, const Vec *points, size_t count, double *values) {
  threads_for((count + TASK_SIZE - 1) / TASK_SIZE, sample_task,
              &(Sampling){field, points, count, values});
}
