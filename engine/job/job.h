// A job runs a script in worker processes and makes something of its scenes.
#pragma once

#include <glib.h>

#include "bind/script.h"
#include "job/printing.h"
#include "os/pool.h"

// A script whose top level has run.
typedef struct {
  Script *script; // NULL until a run has returned.
  int status;
  Error error;
} ScriptRun;

typedef struct {
  const char *script;
  json_t *seeds;    // An array.
  json_t *settings; // As ScriptSpec has them. The job puts in each seed.
  json_t *allowed;
  json_t *recalled;     // The recipe of the picture that is being made again, or NULL.
  json_t *overlay;      // As ScriptSpec has it.
  const ScriptRun *ran; // If not NULL, its one seed has been run already.
  TileCache *tiles;     // From earlier pictures, or NULL.
  BatchCache *batches;  // From earlier frames of a simulation, or NULL.
  double timeout;
  size_t memory;
  int jobs;                     // 0 for every core.
  double time;                  // NaN unless one moment is wanted.
  long first_frame, last_frame; // 0 unless frames are wanted.
  Resolution resolution;
  Printing printing;
  ARRAY(const char *) outputs;
  Text inputs;          // The files that it reads besides the script's, as notes for a manifest.
  GHashTable *finished; // The names of the outputs that --resume skips, or NULL.
  size_t take;          // How many of the seeds that pass are wanted, or 0 for all.
  bool is_distinct;
  bool is_numbered; // The seeds have been chosen, and are the whole edition in its order.
  bool owns_number; // The script has a parameter called "number", which {number} then means.
  bool is_silent;
  bool is_dry_run; // Its pictures are only noted for a manifest, and its faults go unreported.
  int part, parts; // This job's share of a batch, from 0, and how many shares there are.
  bool embeds, resumes, prints_to_stderr;
  // These are set in each worker.
  bool has_run, has_pages; // Only once the script has run is it known to be a book.
  size_t index;            // Of its variant.
  int memfile;             // Where it leaves a result for the job to gather.
} Job;

// Runs in the worker, once the script's top level is done. Returns an exit status.
typedef int JobAction(const Job *job, Script *script, Error *error);

typedef struct {
  const json_t
      *variants; // Each has a `seed`, and may have more to `set`. NULL for the job's seeds.
  JobAction *action;
  // The rest may be NULL. Whether a variant needs no worker, once its settings are in place.
  bool (*skips)(const Job *job);
  // Runs in place of the action when a run ends as STATUS_REJECTED or STATUS_UNWANTED. `reason` is
  // NULL for the second. With this, the job itself says nothing of rejected seeds.
  void (*passed_over)(const Job *job, Script *script, const char *reason);
  // Runs when the script or the action has not ended with STATUS_OK.
  void (*instead)(const Job *job, const Script *script);
  // Gets each worker's status and what it left, in order. False ends the job.
  bool (*gather)(void *context, int status, const Text *memfile);
  void *context;
} Batching;

// Runs the action for each variant, in a worker of its own. One that fails does not stop the rest,
// and one that is rejected counts as a failure only when it is alone.
// Call it from a worker. Returns the worst exit status.
int job_run(const Job *job, const Batching *batching);

// What a simulation's film may keep of its earlier frames.
static inline size_t job_batch_bytes(const Job *job) {
  return job->memory / 4;
}

void job_explain_rejection(const Job *job, const Error *reason);

ScriptSpec job_script_spec(const Job *job);
