#include "field/schedule.h"

// A frame's room holds two doubles and two floats for each sample.
enum { CACHE_LINE = 64, FRAME_DOUBLES = 3 };

static const TaskInput NO_TERM = {NONE, 0, 0};

static void use(Schedule *schedule, TaskInput term, bool is_batched) {
  if (term.buffer == NONE) return;
  Buffer *buffer = &schedule->buffers.at[term.buffer];
  buffer->is_whole |= !is_batched || buffer->run != schedule->run;
  buffer->last_use = (uint32_t)schedule->steps.count;
}

static TaskInput add_work(Schedule *schedule, Work work, bool is_double) {
  bool is_batched = work_is_batched(&work);
  schedule->run += !is_batched;
  use(schedule, work.a, is_batched);
  use(schedule, work.b, is_batched);
  work.out = (uint32_t)schedule->buffers.count;
  array_push(&schedule->buffers, (Buffer){is_double, !is_batched, schedule->run, NONE, 0});
  array_push(&schedule->steps, work);
  return (TaskInput){work.out, 1, 0};
}

// With `is_plain` it has a buffer of its own values.
static TaskInput term_as(Schedule *schedule, uint32_t node, bool is_double, bool is_plain) {
  TaskInput term = schedule->terms[node];
  bool fits = term.buffer == NONE ? !is_plain
                                  : schedule->buffers.at[term.buffer].is_double == is_double &&
                                        (!is_plain || (term.scale == 1 && term.offset == 0));
  if (fits) return term;
  TaskInput made = add_work(schedule, (Work){WORK_CONVERT, node, term, NO_TERM, 0}, is_double);
  // If the node does not need doubles, its later readers can share this copy in floats.
  if (!is_double && !schedule->states[node].is_double && term.buffer != NONE)
    schedule->terms[node] = made;
  return made;
}

static TaskInput scaled(TaskInput term, double scale, double offset) {
  return (TaskInput){term.buffer, term.scale * scale, term.offset * scale + offset};
}

// The operation as a term of one operand, where that is all it comes to. Otherwise NO_TERM. Doubles
// are not scaled, since they must be rounded just as the exact sampler rounds them.
static TaskInput simplified(const Schedule *schedule, const TapeInstruction *one, bool is_double) {
  TaskInput a = schedule->terms[one->a], b = schedule->terms[one->b];
  Interval left = schedule->states[one->a].bounds, right = schedule->states[one->b].bounds;
  bool is_first = a.buffer != NONE && b.buffer == NONE,
       is_second = b.buffer != NONE && a.buffer == NONE;
  bool is_below = left.high <= right.low, is_above = left.low >= right.high;
  switch (one->operation) {
  case OPERATOR_LESSER: return is_first && is_below ? a : is_second && is_above ? b : NO_TERM;
  case OPERATOR_GREATER: return is_first && is_above ? a : is_second && is_below ? b : NO_TERM;
  case OPERATOR_DEFAULT: return left.may_miss ? NO_TERM : a;
  default: break;
  }
  if (is_double || !(is_first || is_second)) return NO_TERM;
  TaskInput varied = is_first ? a : b;
  double fixed = is_first ? b.offset : a.offset;
  switch (one->operation) {
  case OPERATOR_ADD: return scaled(varied, 1, fixed);
  case OPERATOR_SUBTRACT: return is_first ? scaled(a, 1, -fixed) : scaled(b, -1, fixed);
  case OPERATOR_MULTIPLY: return scaled(varied, fixed, 0);
  case OPERATOR_DIVIDE: return is_first ? scaled(a, 1 / fixed, 0) : NO_TERM;
  case OPERATOR_MODULO: return is_first ? scaled(a, 1, -floor(left.low / fixed) * fixed) : NO_TERM;
  case OPERATOR_ABS: return left.low >= 0 ? a : left.high <= 0 ? scaled(a, -1, 0) : NO_TERM;
  default: return NO_TERM;
  }
}

static TaskInput add_operation(Schedule *schedule, uint32_t node) {
  const TapeInstruction *one = &schedule->tape->instructions.at[node];
  bool is_double = schedule->states[node].is_double;
  TaskInput simple = simplified(schedule, one, is_double);
  // A scale of 0 would pass for a constant, though the buffer may have missing values.
  if (simple.buffer != NONE && fabs(simple.scale) > 1e-30 && fabs(simple.scale) < 1e30)
    return simple;
  Work work = {WORK_OPERATE, node, term_as(schedule, one->a, is_double, false), NO_TERM, 0};
  work.b = term_as(schedule, one->b, is_double, false);
  return add_work(schedule, work, is_double);
}

static bool are_pushes_constant(const Schedule *schedule, const TapeInstruction *frame) {
  return schedule->states[frame->a].is_constant && schedule->states[frame->b].is_constant;
}

static TaskInput add_node(Schedule *schedule, uint32_t node) {
  const TapeInstruction *one = &schedule->tape->instructions.at[node];
  const NodeState *state = &schedule->states[node];
  Work work = {WORK_LEAF, node, NO_TERM, NO_TERM, 0};
  if (one->kind == TAPE_FRAME) {
    work.kind = WORK_FRAME;
    bool varies = one->a != NONE && !are_pushes_constant(schedule, one);
    if (one->a != NONE) work.a = term_as(schedule, one->a, true, varies);
    if (one->a != NONE) work.b = term_as(schedule, one->b, true, varies);
    return add_work(schedule, work, true);
  }
  if (state->is_constant) return (TaskInput){NONE, 0, node_middle(state)};
  if (one->kind == TAPE_OPERATION) return add_operation(schedule, node);
  if (one->kind == TAPE_LOOKUP)
    work = (Work){WORK_LOOK_UP, node, term_as(schedule, one->a, true, true), NO_TERM, 0};
  return add_work(schedule, work, state->is_double);
}

void schedule_begin(Schedule *schedule, const Tape *tape, const NodeState *states) {
  if (!schedule->terms) schedule->terms = NEW(TaskInput, tape->instructions.count);
  schedule->tape = tape;
  schedule->states = states;
  schedule->steps.count = schedule->buffers.count = 0;
  for (size_t i = 0; i < tape->instructions.count; i++) {
    uint32_t node = tape->order[i];
    if (states[node].is_wanted) schedule->terms[node] = add_node(schedule, node);
  }
}

uint32_t schedule_deliver(Schedule *schedule, uint32_t node, bool is_double) {
  TaskInput term = term_as(schedule, node, is_double, true);
  use(schedule, term, false);
  return term.buffer;
}

void schedule_keep(Schedule *schedule, uint32_t node) {
  use(schedule, schedule->terms[node], false);
}

void schedule_lay_out(Schedule *schedule, size_t count) {
  enum { MOST_SPARE = 64, BATCH_SIZE = SCHEDULE_BATCH * sizeof(double) + CACHE_LINE };
  size_t spare[MOST_SPARE], spare_count = 0;
  schedule->size = 0;
  for (uint32_t i = 0; i < schedule->steps.count; i++) {
    const Work *work = &schedule->steps.at[i];
    Buffer *out = &schedule->buffers.at[work->out];
    size_t each = work->kind == WORK_FRAME ? FRAME_DOUBLES * sizeof(double)
                  : out->is_double         ? sizeof(double)
                                           : sizeof(float);
    if (!out->is_whole && spare_count) {
      out->offset = spare[--spare_count];
    } else {
      out->offset = schedule->size;
      schedule->size += out->is_whole ? (count * each / CACHE_LINE + 1) * CACHE_LINE : BATCH_SIZE;
    }
    const uint32_t read[] = {work->a.buffer,
                             work->b.buffer != work->a.buffer ? work->b.buffer : NONE};
    for (size_t k = 0; k < COUNT_OF(read); k++) {
      const Buffer *buffer = read[k] == NONE ? NULL : &schedule->buffers.at[read[k]];
      if (buffer && !buffer->is_whole && buffer->last_use == i && spare_count < MOST_SPARE)
        spare[spare_count++] = buffer->offset;
    }
  }
}

void schedule_free(Schedule *schedule) {
  array_free(&schedule->steps);
  array_free(&schedule->buffers);
  memory_free(schedule->terms);
}
