// One file of one picture, with the marks, tiles or plate that the job asks for.
#pragma once

#include "job/job.h"
#include "print/press.h"

typedef struct {
  const Format *format;
  Picture picture;
  Scenes derived; // The scenes that were made for it.
  Vec paper;      // Of its tiles, or zero.
  double overlap;
  Text title, recipe, caption;
} Output;

// `layer` is NULL for the whole artwork. Whatever it returns, call output_free.
bool output_prepare(Output *output, const Job *job, const Scene *scene, const json_t *recipe,
                    const char *layer, const Format *format, Error *error);
bool output_write(const Output *output, OutFile *file, Error *error);
void output_free(Output *output);

// All three, to a descriptor. `recipe` may be NULL.
bool output_send(const Job *job, const Scene *scene, const json_t *recipe, const Format *format,
                 int descriptor, Error *error);
