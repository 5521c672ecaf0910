#include "field/evaluator.h"

#include "field/kernels.h"

typedef struct EvaluatorState {
  Interval bounds;
  bool is_wanted, is_constant;
  double tolerance;
  double constant[SPAN];
} State;

enum { ALIGNMENT = 64 };

Evaluator evaluator_new(const Tape *tape, size_t most_samples, SampleCache *cache) {
  return (Evaluator){
      tape, cache, NEW(State, tape->instructions.count),
      memory_resize(NULL, tape->slot_count * most_samples + ALIGNMENT, sizeof(double)),
      most_samples};
}

void evaluator_free(Evaluator *evaluator) {
  memory_free(evaluator->states);
  memory_free(evaluator->slots);
}

void evaluator_bound(const Evaluator *evaluator, Box box) {
  State *states = evaluator->states;
  for (size_t i = 0; i < evaluator->tape->instructions.count; i++) {
    const TapeInstruction *one = &evaluator->tape->instructions.at[i];
    states[i].is_wanted = false;
    if (!one->field)
      states[i].bounds =
          interval_operate(one->operation, states[one->a].bounds, states[one->b].bounds);
    else
      states[i].bounds =
          one->field->kind->bound ? one->field->kind->bound(one->field, box) : INTERVAL_ANY;
  }
}

Interval evaluator_interval(const Evaluator *evaluator, uint32_t result) {
  return evaluator->states[result].bounds;
}

void evaluator_want(const Evaluator *evaluator, uint32_t result, double tolerance) {
  State *state = &evaluator->states[result];
  state->tolerance = state->is_wanted ? lesser(tolerance, state->tolerance) : tolerance;
  state->is_wanted = true;
}

// The operands share the tolerance by their weights.
static void want_operands(const Evaluator *evaluator, const TapeInstruction *one,
                          double tolerance) {
  const TapeInstruction *all = evaluator->tape->instructions.at;
  Interval a = evaluator->states[one->a].bounds, b = evaluator->states[one->b].bounds;
  Vec rates = interval_sensitivity(one->operation, a, b);
  Vec weights = {rates.x == 0 || interval_is_constant(a) ? 0 : all[one->a].weight,
                 rates.y == 0 || interval_is_constant(b) ? 0 : all[one->b].weight};
  double each = tolerance / (weights.x + weights.y);
  evaluator_want(evaluator, one->a,
                 rates.x == 0 ? INFINITY : greater(each * weights.x / rates.x, 0));
  evaluator_want(evaluator, one->b,
                 rates.y == 0 ? INFINITY : greater(each * weights.y / rates.y, 0));
}

// A node stands still only well within its tolerance, or the steps between tiles would show.
void evaluator_settle(const Evaluator *evaluator) {
  for (size_t i = evaluator->tape->instructions.count; i-- > 0;) {
    const TapeInstruction *one = &evaluator->tape->instructions.at[i];
    State *state = &evaluator->states[i];
    if (!state->is_wanted) continue;
    Interval bounds = state->bounds;
    double range = bounds.high - bounds.low; // An endless one has no middle, at any tolerance.
    state->is_constant = interval_is_none(bounds) ||
                         (!bounds.may_miss && isfinite(range) && range <= state->tolerance / 4);
    double middle = interval_is_none(bounds) ? NAN : bounds.low + range / 2;
    for (int k = 0; k < SPAN && state->is_constant; k++) state->constant[k] = middle;
    if (!state->is_constant && !one->field) want_operands(evaluator, one, state->tolerance);
  }
}

static double *slot_of(const Evaluator *evaluator, uint32_t index) {
  size_t padding = -(uintptr_t)evaluator->slots % ALIGNMENT / sizeof(double);
  return evaluator->slots + padding +
         evaluator->tape->instructions.at[index].slot * evaluator->slot_size;
}

const double *evaluator_values(const Evaluator *evaluator, uint32_t result) {
  return slot_of(evaluator, result);
}

static Operand operand_of(const Evaluator *evaluator, uint32_t index) {
  const State *state = &evaluator->states[index];
  return state->is_constant ? (Operand){state->constant, 0}
                            : (Operand){slot_of(evaluator, index), 1};
}

static void run_leaf(const Evaluator *evaluator, const TapeInstruction *leaf, const State *state,
                     const Samples *samples, double *values) {
  const Field *field = leaf->field;
  FieldQuery query = {samples, state->bounds, state->tolerance,
                      leaf->preparation ? leaf->preparation->made : NULL};
  if (field->kind->fill)
    field->kind->fill(field, &query, values);
  else if (evaluator->cache && samples->spans)
    sample_cache_fill(evaluator->cache, field, samples, values);
  else
    field_fill_exactly(field, samples, values);
}

void evaluator_run(const Evaluator *evaluator, const Samples *samples) {
  for (uint32_t i = 0; i < evaluator->tape->instructions.count; i++) {
    const TapeInstruction *one = &evaluator->tape->instructions.at[i];
    const State *state = &evaluator->states[i];
    if (!state->is_wanted) continue;
    double *values = slot_of(evaluator, i);
    if (state->is_constant) {
      for (size_t at = 0; one->is_result && at < samples->count; at += SPAN)
        memcpy(values + at, state->constant, sizeof state->constant);
    } else if (one->field) {
      run_leaf(evaluator, one, state, samples, values);
    } else {
      CPU_PICK(operate)
      (one->operation, operand_of(evaluator, one->a), operand_of(evaluator, one->b),
       state->tolerance > 0, samples->count, values);
    }
  }
}
