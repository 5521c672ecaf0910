// The studio's worker. It runs a script whenever the settings or the version change, reusing what
// it can, and draws each view in a fork.
//
// Its standard input is a socket. A request is a line of JSON with a `run` and a `view`, and gets a
// Reply. An empty line cancels the view that is being drawn, and a line of "!" the script's run
// too.
#pragma once

#include "job/job.h"

enum { PREVIEW_NOTES = 3 }; // The descriptor for its Watch.

// After REPLY_OUTDATED the worker ends, and a new one must be asked.
typedef enum {
  REPLY_DONE,
  REPLY_FAILED,
  REPLY_CANCELLED,
  REPLY_SLOW,
  REPLY_REJECTED,
  REPLY_UNWANTED,
  REPLY_OUTDATED,
} Outcome;

// It is followed by `size` bytes: a line of JSON about the script, and perhaps a PNG.
typedef struct {
  uint64_t outcome, size;
} Reply;

int preview_serve(Job *job);
