#include "field/compiled.h"

#include "field/arithmetic.h"
#include "field/evaluator.h"

struct CompiledField {
  Object object;
  Field *field;
  Tape tape;
  uint32_t result;
  Preparations preparations;
};

static void destroy(void *object) {
  CompiledField *compiled = object;
  tape_free(&compiled->tape);
  preparations_free(&compiled->preparations);
  object_drop(compiled->field);
}

CompiledField *field_compile(const Field *field, Box area, double pixel) {
  static const ObjectType TYPE = {"compiled field", destroy};
  CompiledField *compiled = object_new(&TYPE, sizeof(CompiledField));
  compiled->field = object_keep(field);
  compiled->result = tape_add(&compiled->tape, field, &compiled->preparations);
  tape_finish(&compiled->tape);
  tape_request(&compiled->tape, area, pixel);
  preparations_make(&compiled->preparations);
  return compiled;
}

void compiled_field_run(const CompiledField *compiled, const Samples *samples, double tolerance,
                        double *values) {
  Evaluator evaluator = evaluator_new(&compiled->tape, NULL);
  evaluator_bound(&evaluator, box_grown(samples_extent(samples), samples->pixel / 2),
                  samples->pixel, samples->is_exact);
  evaluator_want(&evaluator, compiled->result, tolerance);
  evaluator_settle(&evaluator);
  uint32_t buffer = evaluator_ask(&evaluator, compiled->result, true);
  Samples alone = *samples;
  alone.neighbors = NULL;
  evaluator_run(&evaluator, &alone);
  memcpy(values, evaluator_values(&evaluator, buffer).at, samples->count * sizeof *values);
  evaluator_free(&evaluator);
}

Interval field_bound(const Field *field, Box box) {
  if (field->equivalent) return field_bound(field->equivalent, box);
  if (field->kind == &ARITHMETIC_KIND)
    return interval_operate(((const Arithmetic *)field)->operation,
                            field_bound(field->owns[0], box), field_bound(field->owns[1], box));
  return field->kind->bound ? field->kind->bound(field, box) : INTERVAL_ANY;
}
