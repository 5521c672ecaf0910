// Choosing an edition's seeds, and numbering them.
#pragma once

#include "job/job.h"

// Replaces the job's seeds with those that --where, --take and --distinct choose, and says which.
// It does nothing unless one of those, or a {number} in a name, asks for it. Returns an exit
// status.
int edition_choose(Job *job);

// A new list of the job's seeds that the script neither rejects nor fails on.
json_t *edition_accepted(const Job *job);

// A new table for edition_of, which gives a seed's `number` and `size`. A seed that is not in the
// edition passes for its first.
json_t *edition_numbers(const json_t *seeds);
json_t *edition_of(const json_t *numbers, const json_t *seed);
