// Running one script again and again in one process, which keeps what the runs have in common.
#pragma once

#include "job/job.h"
#include "os/process.h"

// Gives the job a cache for so many bytes of tiles.
void live_begin(Job *job, size_t tile_bytes);

// Replaces `run` with a new one. Unless that is ATTEMPT_DONE, this is now another process, and
// `run` is as it was.
Attempt live_run(ScriptRun *run, const ScriptSpec *spec, int socket);

// Renders on each save, for ever. `render` runs in a worker. The job has no `seeds` if its script
// is a picture.
_Noreturn void live_watch(Job *job, int (*render)(void *context), void *context);
