#include "field/evaluator.h"

#include "field/items.h"
#include "field/kernels.h"
#include "field/moved.h"

enum { ALIGNMENT = 64 };

Evaluator evaluator_new(const Tape *tape, SampleCache *cache) {
  return (Evaluator){
      .tape = tape, .cache = cache, .states = NEW(NodeState, tape->instructions.count)};
}

void evaluator_free(Evaluator *evaluator) {
  memory_free(evaluator->states);
  memory_free(evaluator->frames);
  schedule_free(&evaluator->schedule);
  array_free(&evaluator->cycles);
  array_free(&evaluator->memory[0]);
  array_free(&evaluator->memory[1]);
}

void evaluator_bound(Evaluator *evaluator, Box box, double pixel, bool is_exact) {
  evaluator->is_exact = is_exact;
  evaluator->is_scheduled = false;
  evaluator->capacity = evaluator->cycles.count = 0;
  prune_bound(evaluator->tape, evaluator->states, box, pixel, is_exact);
}

void evaluator_want(Evaluator *evaluator, uint32_t result, double tolerance) {
  prune_want(&evaluator->states[result], tolerance);
}

void evaluator_settle(Evaluator *evaluator) {
  prune_settle(evaluator->tape, evaluator->states, evaluator->is_exact, evaluator->slack);
  if (evaluator->tape->instructions.count) evaluator->states[0].is_wanted = true;
}

static void watch(Evaluator *evaluator, Cycle cycle) {
  const NodeState *state = &evaluator->states[cycle.node], *page = evaluator->states;
  double turns = (state->bounds.high - state->bounds.low) / cycle.period;
  if (state->is_constant || !(turns > 0.1 * box_size(page->box) / page->pixel)) return;
  array_push(&evaluator->cycles, cycle);
  schedule_keep(&evaluator->schedule, cycle.node);
}

static void begin_schedule(Evaluator *evaluator) {
  if (evaluator->is_scheduled) return;
  const Tape *tape = evaluator->tape;
  evaluator->is_scheduled = true;
  schedule_begin(&evaluator->schedule, tape, evaluator->states);
  for (uint32_t i = 0; tape->is_periodic && i < tape->instructions.count; i++) {
    const TapeInstruction *one = &tape->instructions.at[i];
    if (one->kind != TAPE_OPERATION || !evaluator->states[i].is_wanted ||
        evaluator->states[i].is_constant)
      continue;
    if (one->operation == OPERATOR_SINE) watch(evaluator, (Cycle){one->a, 360});
    if (one->operation == OPERATOR_MODULO)
      watch(evaluator, (Cycle){one->a, interval_size(evaluator->states[one->b].bounds)});
  }
}

uint32_t evaluator_ask(Evaluator *evaluator, uint32_t result, bool is_double) {
  begin_schedule(evaluator);
  return schedule_deliver(&evaluator->schedule, result, is_double);
}

void evaluator_watch(Evaluator *evaluator, Cycle cycle) {
  begin_schedule(evaluator);
  watch(evaluator, cycle);
}

void evaluator_keep_all(Evaluator *evaluator, uint32_t result) {
  begin_schedule(evaluator);
  for (uint32_t i = 0; i <= result; i++) {
    const TapeInstruction *one = &evaluator->tape->instructions.at[i];
    if (one->kind != TAPE_OPERATION || !one->has_detail) continue;
    if (evaluator->states[one->a].is_wanted) schedule_keep(&evaluator->schedule, one->a);
    if (evaluator->states[one->b].is_wanted) schedule_keep(&evaluator->schedule, one->b);
  }
}

// From the sample `at` on, which begins a batch.
static void *address_of(const Evaluator *evaluator, uint32_t index, size_t at) {
  const Buffer *buffer = &evaluator->schedule.buffers.at[index];
  return evaluator->current + buffer->offset +
         (buffer->is_whole ? at * (buffer->is_double ? sizeof(double) : sizeof(float)) : 0);
}

static bool holds_doubles(const Evaluator *evaluator, TaskInput term) {
  return term.buffer == NONE || evaluator->schedule.buffers.at[term.buffer].is_double;
}

static Operand operand_of(const Evaluator *evaluator, TaskInput term, size_t at) {
  static const double ZEROS[SCHEDULE_BATCH];
  return (Operand){term.buffer == NONE ? ZEROS : address_of(evaluator, term.buffer, at), term.scale,
                   term.offset};
}

Values evaluator_values(const Evaluator *evaluator, uint32_t buffer) {
  return (Values){address_of(evaluator, buffer, 0),
                  evaluator->schedule.buffers.at[buffer].is_double};
}

void evaluator_read(const Evaluator *evaluator, uint32_t node, size_t count, float *values) {
  const NodeState *state = &evaluator->states[node];
  TaskInput term =
      state->is_wanted ? evaluator->schedule.terms[node] : (TaskInput){NONE, 0, node_middle(state)};
  for (size_t at = 0; at < count; at += SCHEDULE_BATCH) CPU_PICK(convert)
  (operand_of(evaluator, term, at), holds_doubles(evaluator, term),
   count - at < SCHEDULE_BATCH ? count - at : SCHEDULE_BATCH, false, values + at);
}

static double push_of(TaskInput term) {
  return isnan(term.offset) ? 0 : clamp(term.offset, -COORDINATE_LIMIT, COORDINATE_LIMIT);
}

// Places are made only when a leaf reads them, which a leaf that is interpolated does not.
static Samples *frame_of(const Evaluator *evaluator, uint32_t node, bool is_located) {
  const Schedule *schedule = &evaluator->schedule;
  const TapeInstruction *frame = &evaluator->tape->instructions.at[node];
  uint32_t buffer = schedule->terms[node].buffer;
  const Work *work = &schedule->steps.at[buffer]; // Each step has one buffer.
  double *room = address_of(evaluator, buffer, 0);
  Samples *samples = &evaluator->frames[node];
  if (!samples->count && work->a.buffer != NONE)
    *samples = samples_pushed(frame_of(evaluator, frame->frame, true),
                              address_of(evaluator, work->a.buffer, 0),
                              address_of(evaluator, work->b.buffer, 0), room);
  if (!samples->count) {
    Matrix shift = {1, 0, 0, 1, -push_of(work->a), -push_of(work->b)};
    *samples =
        samples_moved(frame_of(evaluator, frame->frame, false),
                      frame->a == NONE ? &((const MovedField *)frame->field)->back : &shift, room);
  }
  if (is_located) samples_locate(samples, room);
  return samples;
}

static const Samples *near_frame_of(const Evaluator *evaluator, uint32_t node) {
  Samples *samples = frame_of(evaluator, node, false);
  if (samples->near_x) return samples;
  float *x = (float *)address_of(evaluator, evaluator->schedule.terms[node].buffer,
                                 2 * samples->count),
        *y = x + samples->count;
  const NodeState *frame = &evaluator->states[node];
  samples->origin = box_center(frame->is_warped ? samples_extent(samples) : frame->box);
  if (samples->spans) {
    CPU_PICK(samples_place_near)(samples, x, y);
  } else {
    CPU_PICK(convert)((Operand){samples->x, 1, -samples->origin.x}, true, samples->count, false, x);
    CPU_PICK(convert)((Operand){samples->y, 1, -samples->origin.y}, true, samples->count, false, y);
  }
  samples->near_x = x;
  samples->near_y = y;
  return samples;
}

static void run_leaf(const Evaluator *evaluator, const Work *work, const Samples *page) {
  const TapeInstruction *leaf = &evaluator->tape->instructions.at[work->node];
  const NodeState *state = &evaluator->states[work->node];
  const Field *field = leaf->field;
  void *values = address_of(evaluator, work->out, 0);
  if (page->neighbors && state->leaf.is_smooth && !state->is_double) {
    CPU_PICK(subsamples_interpolate)
    (page, (const float *)(evaluator->centres + evaluator->schedule.buffers.at[work->out].offset),
     values);
    return;
  }
  FieldQuery query = {state->is_double ? frame_of(evaluator, leaf->frame, true)
                                       : near_frame_of(evaluator, leaf->frame),
                      evaluator->states[leaf->frame].box, state->bounds, state->tolerance,
                      leaf->preparation ? leaf->preparation->made : NULL};
  if (!state->is_double)
    field->kind->fill_singles(field, &query, values);
  else if (field->kind->fill)
    field->kind->fill(field, &query, values);
  else if (evaluator->cache && query.samples->spans)
    sample_cache_fill(evaluator->cache, field, query.samples, values);
  else
    field_fill_exactly(field, query.samples, values);
}

static void run_batch(const Evaluator *evaluator, const Work *work, size_t at, size_t count) {
  const TapeInstruction *one = &evaluator->tape->instructions.at[work->node];
  bool is_double = evaluator->schedule.buffers.at[work->out].is_double;
  Operand a = operand_of(evaluator, work->a, at);
  void *out = address_of(evaluator, work->out, at);
  if (work->kind == WORK_OPERATE) {
    CPU_PICK_FOR(is_double, operate)
    (one->operation, a, operand_of(evaluator, work->b, at),
     node_tolerance(&evaluator->states[work->node]) > 0, count, out);
  } else if (work->kind == WORK_CONVERT) {
    CPU_PICK(convert)(a, holds_doubles(evaluator, work->a), count, is_double, out);
  } else {
    for (size_t i = 0; i < count; i++) {
      double value = items_look_up(one->field, ((const double *)a.at)[i]);
      if (is_double)
        ((double *)out)[i] = value;
      else
        ((float *)out)[i] = (float)value;
    }
  }
}

static void find_memory(Evaluator *evaluator, const Samples *samples) {
  begin_schedule(evaluator);
  if (samples->count > evaluator->capacity) {
    // Subsamples must find the centres where they were left.
    evaluator->capacity = samples->spans ? SAMPLES_MAX : samples->count;
    schedule_lay_out(&evaluator->schedule, evaluator->capacity);
  }
  Bytes *memory = &evaluator->memory[samples->neighbors != NULL];
  if (memory->capacity < evaluator->schedule.size + ALIGNMENT) array_free(memory);
  array_reserve(memory, evaluator->schedule.size + ALIGNMENT);
  evaluator->current = memory->at + -(uintptr_t)memory->at % ALIGNMENT;
  if (!samples->neighbors) evaluator->centres = evaluator->current;
  if (!evaluator->frames) evaluator->frames = NEW(Samples, evaluator->tape->instructions.count);
}

void evaluator_run(Evaluator *evaluator, const Samples *samples) {
  if (!evaluator->tape->instructions.count) return;
  find_memory(evaluator, samples);
  const Work *work = evaluator->schedule.steps.at, *end = work + evaluator->schedule.steps.count;
  while (work < end) {
    if (work->kind == WORK_FRAME)
      evaluator->frames[work->node] = work->node ? (Samples){0} : *samples;
    if (work->kind == WORK_LEAF) run_leaf(evaluator, work, samples);
    const Work *first = work++;
    if (!work_is_batched(first)) continue;
    while (work < end && work_is_batched(work)) work++;
    for (size_t at = 0; at < samples->count; at += SCHEDULE_BATCH)
      for (const Work *one = first; one < work; one++)
        run_batch(evaluator, one, at,
                  samples->count - at < SCHEDULE_BATCH ? samples->count - at : SCHEDULE_BATCH);
  }
}

void evaluator_find_aliasing(const Evaluator *evaluator, const Samples *samples, bool *spans) {
  for (size_t k = 0; k < evaluator->cycles.count; k++) {
    TaskInput term = evaluator->schedule.terms[evaluator->cycles.at[k].node];
    Values values = evaluator_values(evaluator, term.buffer);
    double most = 0.3 * evaluator->cycles.at[k].period / fabs(term.scale);
    for (size_t i = 0, at = 0; at < samples->count; i++, at += SPAN) {
      // Two steps in a row, since one alone is more likely an edge.
      double own = value_at(values, at + 3), before = value_at(values, at + 2),
             after = value_at(values, at + 4);
      spans[i] |= fabs(own - before) > most && fabs(after - own) > most;
      if (i < 2 || samples->spans[i - 2].row + 2 != samples->spans[i].row ||
          samples->spans[i - 2].col != samples->spans[i].col)
        continue;
      before = value_at(values, at + 3 - SPAN);
      if (fabs(own - before) > most && fabs(before - value_at(values, at + 3 - 2 * SPAN)) > most)
        spans[i] = spans[i - 1] = spans[i - 2] = true;
    }
  }
}
