// Taking a job's settings from the recipe in a picture.
#pragma once

#include "job/job.h"

// Fills in the seed, the reseeds and the parameters that the job does not set itself.
bool recall_settings(Job *job, const char *picture, Error *error);

// The same for the picture that stands in place of the job's script, and finds that script too.
// `script` keeps its path.
bool recall_artwork(Job *job, Text *script, Error *error);
