// Running one script again and again in one process, which keeps what the runs have in common.
#pragma once

#include "job/job.h"
#include "os/process.h"

typedef struct {
  Script *script; // NULL until a run has returned.
  int status;
  Error error;
} LiveRun;

void live_begin(const Job *job);

// Replaces `run` with a new one. Unless that is ATTEMPT_DONE, this is now another process, and
// `run` is as it was.
Attempt live_run(LiveRun *run, const ScriptSpec *spec, int socket);

// Renders on each save, for ever. `render` runs in a worker.
_Noreturn void live_watch(Job *job, int (*render)(void *context), void *context);
