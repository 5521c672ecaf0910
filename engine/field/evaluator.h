// Runs a tape over one box after another. Each thread needs one of its own.
//
// For each box: bound it, want some results within tolerances, settle, ask for the values of those
// results, and then run it on any samples within.
#pragma once

#include "field/sample_cache.h"
#include "field/schedule.h"

// Values that come round after `period`. Samples that lie too far apart for them would mislead.
typedef struct {
  uint32_t node;
  double period;
} Cycle;

typedef struct {
  const Tape *tape;
  SampleCache *cache; // May be NULL.
  NodeState *states;
  Schedule schedule;
  ARRAY(Cycle) cycles;
  // Any leaf may be as far off as it can change over this share of a pixel. That moves an edge by
  // about as much, and spares the field under a hard step from being worked out exactly.
  double slack;
  bool is_exact, is_scheduled;
  size_t capacity; // How many samples the schedule is laid out for, or 0.
  Samples *frames; // By node, during a run.
  // The first holds the buffers for the centres of pixels, and the second for their subsamples.
  Bytes memory[2];
  uint8_t *centres, *current;
} Evaluator;

Evaluator evaluator_new(const Tape *tape, SampleCache *cache);
void evaluator_free(Evaluator *evaluator);

void evaluator_bound(Evaluator *evaluator, Box box, double pixel, bool is_exact);
void evaluator_want(Evaluator *evaluator, uint32_t result, double tolerance);
void evaluator_settle(Evaluator *evaluator);

static inline Interval evaluator_interval(const Evaluator *evaluator, uint32_t result) {
  return evaluator->states[result].bounds;
}

// Returns a buffer, for evaluator_values.
uint32_t evaluator_ask(Evaluator *evaluator, uint32_t result, bool is_double);

// Has evaluator_find_aliasing heed a result that wraps round, as well as the tape's own cycles.
void evaluator_watch(Evaluator *evaluator, Cycle cycle);

// Keeps the values of all that a result comes from, for evaluator_read.
void evaluator_keep_all(Evaluator *evaluator, uint32_t result);

// Subsamples must follow the centres of their pixels.
void evaluator_run(Evaluator *evaluator, const Samples *samples);
Values evaluator_values(const Evaluator *evaluator, uint32_t buffer);
void evaluator_read(const Evaluator *evaluator, uint32_t node, size_t count, float *values);

// After a run on the centres of pixels: marks the spans in which a cycle is too short for them.
void evaluator_find_aliasing(const Evaluator *evaluator, const Samples *samples, bool *spans);
