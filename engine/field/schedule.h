// The steps that work out a pruned tape, and where their values lie in memory.
//
// Leaves are worked out for all the samples at once. The operations between them run over one small
// batch after another, so that their values stay in the processor's nearest cache.
#pragma once

#include "field/pruning.h"

enum { SCHEDULE_BATCH = 384 };

typedef struct {
  bool is_double;
  bool is_whole; // It holds every sample, and not just a batch.
  uint32_t run;  // Of the step that fills it.
  uint32_t last_use;
  size_t offset; // In bytes.
} Buffer;

// A node's values: a buffer's, times `scale`, plus `offset`. A constant has no buffer.
typedef struct {
  uint32_t buffer;
  double scale, offset;
} TaskInput;

typedef enum { WORK_LEAF, WORK_FRAME, WORK_OPERATE, WORK_LOOK_UP, WORK_CONVERT } WorkKind;

typedef struct {
  WorkKind kind;
  uint32_t node;
  TaskInput a, b;
  uint32_t out; // A buffer. A frame's is room for its places.
} Work;

// A zeroed one is empty.
typedef struct {
  const Tape *tape;
  const NodeState *states;
  ARRAY(Work) steps;
  ARRAY(Buffer) buffers;
  TaskInput *terms; // By node.
  uint32_t run;     // Counts the runs of operations.
  size_t size;      // Of all the buffers, once they are laid out.
} Schedule;

// Starts afresh, with the steps for all the wanted nodes.
void schedule_begin(Schedule *schedule, const Tape *tape, const NodeState *states);

// A buffer with every one of a wanted node's values, as they are.
uint32_t schedule_deliver(Schedule *schedule, uint32_t node, bool is_double);

// Makes a node's term last until all the steps have run.
void schedule_keep(Schedule *schedule, uint32_t node);

// For at most `count` samples.
void schedule_lay_out(Schedule *schedule, size_t count);
void schedule_free(Schedule *schedule);

static inline bool work_is_batched(const Work *work) {
  return work->kind >= WORK_OPERATE;
}
