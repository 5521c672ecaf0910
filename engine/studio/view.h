// Drawing one view (preview.h) of a script that has run.
#pragma once

#include <unistd.h>

#include "job/job.h"

typedef struct {
  Job *job;
  ScriptRun live;
  json_t *run;  // The settings of `live`.
  json_t *kept; // The recipe of the picture whose sources it uses, or NULL.
  // By descriptor: the length of what the script's top level wrote to standard output and error.
  off_t top_level_said[STDERR_FILENO + 1];
  const json_t *view;
  bool begins_coarse;
  long frame;      // 0 for the last, or for a still.
  Map drawn_marks; // Those of the last sharp picture.
  // The fork that draws the view leaves its replies in these, and writes to the pipe after the
  // first.
  int coarse_file, final_file, coarse_pipe[2];
} Drawing;

static inline double number_in(const json_t *view, const char *name, size_t index) {
  const json_t *value = json_object_get(view, name);
  return json_number_value(json_is_array(value) ? json_array_get(value, index) : value);
}

static inline bool asks(const json_t *view, const char *name) {
  return json_is_true(json_object_get(view, name));
}

// Takes a Drawing, and returns an exit status.
int view_draw(void *context);
