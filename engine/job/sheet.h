// Contact sheets.
#pragma once

#include "job/job.h"

// "NAME=A..B" or "NAME=a,b,c", as the name followed by each value's text. `steps` may be 0.
json_t *sweep_parse(const char *text, int steps, Error *error);

// A thumbnail for each seed and each value of `sweep`, which may be NULL. Call it from a worker.
int job_sheet(const Job *job, const json_t *sweep);
