// Many tasks, each in a process of its own.
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "os/memfile.h"

// `memfile` is a file to write results to. Returns an exit status.
typedef int PoolWork(void *context, size_t index, int memfile);
// Gets each task in order, with what it wrote. False stops the pool.
typedef bool PoolDelivery(void *context, size_t index, int status, const Text *memfile);

// Shares the cores among the tasks, shows their progress, and keeps what they print in order.
// Call it from a worker.
void pool_run(size_t count, PoolWork *work, PoolDelivery *deliver, void *context);

// The same in this very process, one task after another, for tasks that build on each other.
void pool_run_here(size_t count, PoolWork *work, PoolDelivery *deliver, void *context);
