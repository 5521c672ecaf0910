// Work shared among threads. No thread outlives its call, so the process can fork between calls.
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum { THREADS_MAX = 256, THREAD_STACK_SIZE = 1 << 20 };

// Defaults to the cores that this process may use.
int threads_count(void);
void threads_set_count(int count);

// Below THREADS_MAX, and shared with no other thread that is at work.
int threads_own_number(void);

// `thread` is below threads_count(), and no two calls at one time share it.
typedef void ThreadTask(void *context, size_t index, int thread);

// Runs `task` for each index below `count`. A call from within a task runs on that task's thread.
void threads_for(size_t count, ThreadTask *task, void *context);

// Cuts the indices below `count` into runs of `chunk`, and gives `task` each run's first index and
// the one after its last. A chunk should take longer than starting a thread, or some 50
// microseconds.
typedef void ChunkTask(void *context, size_t first, size_t end);
void threads_for_chunks(size_t count, size_t chunk, ChunkTask *task, void *context);

// As threads_for, and passes each index to `deliver`, one at a time and in order, until it returns
// false. At most threads_window() indices lie between being started and being delivered.
bool threads_for_ordered(size_t count, ThreadTask *task,
                         bool (*deliver)(void *context, size_t index), void *context);

static inline size_t threads_window(void) {
  return 4 * (size_t)threads_count();
}
