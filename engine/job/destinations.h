// The files that one picture of a job goes to.
#pragma once

#include "job/job.h"

// A job's outputs are written by each picture itself, or gathered from frames or from seeds.
typedef enum { OUTPUT_STILL, OUTPUT_VIDEO, OUTPUT_BOOK } OutputKind;

OutputKind output_kind(const Job *job, const char *pattern);
bool destinations_include(const Job *job, OutputKind kind);

// What the names alone show to be wrong.
bool destinations_check(const Job *job, Error *error);

// Whether --resume skips every output of this kind. `recipe` needs only what the names hold.
bool destinations_finished(const Job *job, OutputKind kind, const json_t *recipe);

// Notes for a manifest every file that this picture goes to. Returns an exit status.
int destinations_note(const Job *job, const Scene *scene, const json_t *recipe, Text *notes,
                      Error *error);

// Writes the stills of a finished script. No file takes its name until all are complete.
int destinations_write(const Job *job, const Scene *scene, const json_t *recipe, Error *error);
