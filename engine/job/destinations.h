// The files that one picture of a job goes to.
#pragma once

#include "job/job.h"

// A job's outputs are written by each picture itself, or gathered from frames or from seeds.
typedef enum { OUTPUT_STILL, OUTPUT_VIDEO, OUTPUT_BOOK } OutputKind;

OutputKind output_kind(const Job *job, const char *pattern);
bool destinations_include(const Job *job, OutputKind kind);

// What can be refused before any work is done.
bool destinations_check(const Job *job, Error *error);

// Whether every output of this kind is there already. `recipe` needs only what the names hold.
bool destinations_exist(const Job *job, OutputKind kind, const json_t *recipe);

// Writes the stills of a finished script. No file takes its name until all are complete.
int destinations_write(const Job *job, const Scene *scene, const json_t *recipe, Error *error);
