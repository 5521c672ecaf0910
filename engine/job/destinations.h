// The files that one picture of a job goes to.
#pragma once

#include "job/job.h"

typedef enum {
  OUTPUT_STILL, // Written by each picture itself.
  OUTPUT_VIDEO, // Gathered from frames.
  OUTPUT_PAGES, // A PDF, gathered from one script's pages.
  OUTPUT_BOOK,  // A PDF, gathered from seeds.
} OutputKind;

OutputKind output_kind(const Job *job, const char *pattern);
bool destinations_include(const Job *job, OutputKind kind);
bool destinations_gather_pdfs(const Job *job);

// What the names show to be wrong. Once the script has run, they may show more.
bool destinations_check(const Job *job, Error *error);

// Whether --resume skips every output of this kind. `recipe` needs only what the names hold.
bool destinations_finished(const Job *job, OutputKind kind, const json_t *recipe);

// Notes for a manifest every file that this picture goes to. Returns an exit status.
int destinations_note(const Job *job, const Scene *scene, const json_t *recipe, Text *notes,
                      Error *error);

// Writes the stills of a finished script. No file takes its name until all are complete.
int destinations_write(const Job *job, const Scene *scene, const json_t *recipe, Error *error);
