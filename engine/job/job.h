// A job runs a script in a worker process and makes something of its scene.
#pragma once

#include "bind/script.h"
#include "render/format.h"

typedef struct {
  const char *script;
  json_t *seeds;    // An array.
  json_t *settings; // As ScriptSpec has them. The job puts in each seed.
  json_t *allowed;
  double timeout;
  size_t memory;
  int jobs;                     // 0 for every core.
  double time;                  // NaN unless one moment is wanted.
  long first_frame, last_frame; // 0 unless frames are wanted.
  Resolution resolution;
  ARRAY(const char *) outputs;
  bool prints_to_stderr;
} Job;

// Runs in the worker, once the script's top level is done. Returns an exit status.
typedef int JobAction(const Job *job, Script *script, Error *error);

// Runs the action for each seed, in a worker of its own. One that fails does not stop the rest.
int job_run(const Job *job, JobAction *action);

// The action that writes the outputs, and what it can check before any work is done.
int job_render(const Job *job, Script *script, Error *error);
bool job_check_outputs(const Job *job, Error *error);
