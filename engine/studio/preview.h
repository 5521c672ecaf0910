// The studio's worker: it runs a script once, and then draws one view after another, each in a
// fork.
//
// On standard input it gets a line of JSON with the settings, and then one for each view. Any input
// cancels the view that is being drawn. For each view it writes a Reply to the same socket.
#pragma once

#include "job/job.h"

enum { PREVIEW_NOTES = 3 }; // The descriptor for its Watch.

typedef enum { REPLY_DONE, REPLY_FAILED, REPLY_CANCELLED, REPLY_SLOW } Outcome;

// It is followed by `size` bytes: a line of JSON about the script, and a PNG.
typedef struct {
  uint64_t outcome, size;
} Reply;

int preview_serve(Job *job);
