// The job that writes pictures.
#pragma once

#include "job/job.h"

// Call it from a worker.
int job_render(Job *job);

// Draws the one moment that the job asks for, and refuses a script without a canvas.
int job_finish_still(const Job *job, Script *script, Error *error);

// Whether the outputs take every frame when the flags choose none.
bool job_wants_every_frame(const Job *job);

// For one file of many seeds, when none is left. Returns the exit status.
int job_refuse_nothing(void);
