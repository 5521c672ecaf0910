// Runs a tape over one box after another. Each thread needs one of its own.
//
// For each box: bound it, say which results are wanted and how closely, and then run it on any
// samples within. Work that cannot change a result by its tolerance is left out.
#pragma once

#include "field/sample_cache.h"
#include "field/tape.h"

typedef struct {
  const Tape *tape;
  SampleCache *cache; // May be NULL.
  struct EvaluatorState *states;
  double *slots;
  size_t slot_size;
} Evaluator;

// No run will have more than `most_samples`.
Evaluator evaluator_new(const Tape *tape, size_t most_samples, SampleCache *cache);
void evaluator_free(Evaluator *evaluator);

// Afterwards no result is wanted.
void evaluator_bound(const Evaluator *evaluator, Box box);
Interval evaluator_interval(const Evaluator *evaluator, uint32_t result);

// Call evaluator_settle after the last of these.
void evaluator_want(const Evaluator *evaluator, uint32_t result, double tolerance);
void evaluator_settle(const Evaluator *evaluator);

void evaluator_run(const Evaluator *evaluator, const Samples *samples);
const double *evaluator_values(const Evaluator *evaluator, uint32_t result);
