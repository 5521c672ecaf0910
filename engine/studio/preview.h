// The studio's worker. It runs a script whenever the settings or the revision change, reusing what
// it can, and draws each view in a fork.
//
// Its standard input is a socket. A request is a line of JSON with the settings to `run` and a
// `view`, and gets a Reply, after any with REPLY_COARSE if the view asks for those.
//
// A view may have:
//   fit      The most pixels across and down. Without it, nothing is drawn.
//   part     Of the page: left, top, right and bottom.
//   frame    From 1.
//   draft    Asks only for a picture that is quick rather than good.
//   coarse   Asks for such a picture first, at a third of the size, if much has changed.
//   plays    The next frames will follow.
//   checks   Adds the digest and the print check's findings to the description.
//   point    x, y and a reach. Adds the places in the script that drew there.
//   outline  A "file:line: ". Draws only lines round its marks, as wide as `pen`.
#pragma once

#include "job/job.h"

// Lines that cancel the view that is being drawn, or the script's run too.
#define PREVIEW_CANCEL_VIEW ""
#define PREVIEW_CANCEL_RUN "!"

enum { PREVIEW_NOTES = 3 }; // The descriptor for its Watch.

// After REPLY_OUTDATED the worker ends, and a new one must be asked.
typedef enum {
  REPLY_DONE,
  REPLY_FAILED,
  REPLY_CANCELLED,
  REPLY_COARSE,
  REPLY_REJECTED,
  REPLY_UNWANTED,
  REPLY_OUTDATED,
} Outcome;

// It is followed by `size` bytes: a line of JSON about the script, and perhaps a PNG.
typedef struct {
  uint64_t outcome, size;
} Reply;

int preview_serve(Job *job);
