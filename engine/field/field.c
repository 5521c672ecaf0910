#include "field/field.h"

#include "base/threads.h"

static void destroy(void *object) {
  Field *field = object;
  object_drop(field->equivalent);
  for (size_t i = 0; i < COUNT_OF(field->owns); i++) object_drop(field->owns[i]);
}

const ObjectType FIELD_TYPE = {"field", destroy};

void *field_new(size_t size, const char *name, FieldSampler *sample, const FieldKind *kind) {
  static const FieldKind PLAIN;
  Field *field = object_new(&FIELD_TYPE, size);
  field->sample = sample;
  field->digest = hash_of(name);
  field->kind = kind ? kind : &PLAIN;
  field->is_prepared = field->kind->prepare;
  field->cost = 1;
  return field;
}

void field_include(Field *field, int slot, const Field *part) {
  field->owns[slot] = object_keep(part);
  field->is_prepared |= part->is_prepared;
  field->reads_cells |= part->reads_cells;
  field->sharp |= part->sharp;
  field->is_textured |= part->is_textured;
  field->cost += part->cost;
  if (part->depth >= field->depth) field->depth = part->depth + 1;
  hash_join(&field->digest, part->digest);
}

void field_fill_exactly(const Field *field, const Samples *samples, double *values) {
  Vec points[FIELD_BATCH];
  for (size_t at = 0; at < samples->count; at += FIELD_BATCH) {
    size_t count = samples->count - at < FIELD_BATCH ? samples->count - at : FIELD_BATCH;
    for (size_t i = 0; i < count; i++) points[i] = samples_point(samples, at + i);
    field->sample(field, points, count, values + at);
  }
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
