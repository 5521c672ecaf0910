// Settling a job's outputs before any is written, so that no work is lost.
#pragma once

#include "job/job.h"

// Checks all the outputs against each other, against the inputs, and under --resume against the
// files that are there, which then become the job's `finished`. Where the names cannot show that
// this is safe, it makes a dry run of `batching`. Returns an exit status, and explains it.
int settle_job(Job *job, const Batching *batching, bool has_many_pictures);

// The same for one picture, just before it is drawn. In a dry run it leaves its notes in the job's
// memfile instead. `inputs` are as script_inputs gives them. Returns an exit status.
int settle_picture(const Job *job, const json_t *inputs, const Scene *scene, const json_t *recipe,
                   Error *error);

// Leaves notes of what the script read in the job's memfile. A seed that is rejected, or fails, has
// no picture, but its inputs are the run's all the same.
void settle_send_inputs(const Job *job, const Script *script);
