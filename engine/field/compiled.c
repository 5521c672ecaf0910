#include "field/compiled.h"

#include "field/arithmetic.h"
#include "field/evaluator.h"
#include "field/kernels.h"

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
  for (size_t i = 0; i < compiled->preparations.all.count; i++)
    preparation_request(compiled->preparations.all.at[i], area, pixel);
  preparations_make(&compiled->preparations);
  return compiled;
}

void compiled_field_run(const CompiledField *compiled, const Samples *samples, double tolerance,
                        double *values) {
  Evaluator evaluator = evaluator_new(&compiled->tape, samples->count, NULL);
  evaluator_bound(&evaluator,
                  box_grown(CPU_PICK(samples_box)(samples, 0, samples->count), samples->pixel / 2));
  evaluator_want(&evaluator, compiled->result, tolerance);
  evaluator_settle(&evaluator);
  evaluator_run(&evaluator, samples);
  memcpy(values, evaluator_values(&evaluator, compiled->result), samples->count * sizeof *values);
  evaluator_free(&evaluator);
}

Interval field_bound(const Field *field, Box box) {
  if (field->equivalent) return field_bound(field->equivalent, box);
  if (field->kind == &ARITHMETIC_KIND)
    return interval_operate(((const Arithmetic *)field)->operation,
                            field_bound(field->owns[0], box), field_bound(field->owns[1], box));
  return field->kind->bound ? field->kind->bound(field, box) : INTERVAL_ANY;
}
