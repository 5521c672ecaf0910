// The studio: a server on loopback for one script, and the page that drives it.
//
// The server runs no script itself, and no request waits for one. A page says what it wants
// (scheduler.h) or orders a task (tasks.h), and hears of the results from the board (board.h).
#pragma once

#include "job/job.h"
#include "studio/board.h"
#include "studio/revisions.h"
#include "studio/scheduler.h"
#include "studio/session.h"
#include "studio/tasks.h"
#include "studio/versions.h"

struct Studio {
  const Job *job;
  GPtrArray *limits; // The flags that every worker and command gets.
  char *folder;      // The script's.
  bool has_settings; // The command line gave a seed or a value.
  Session session;
  GMutex keeping; // Over the folder of keeps.
  GMutex asking;  // Over script_ask.
  GMutex lock;    // Over all that follows.
  GCond changed;
  bool is_closing;
  Board board;
  Revisions revisions;
  Scheduler scheduler;
  Tasks tasks;
  Versions versions;
};

// Serves until it is interrupted. `port` may be 0 for any, or -1 for the last one if that is free.
// Without `has_settings`, a new page starts from the variation that was last in hand.
int studio_run(const Job *job, GPtrArray *limits, int port, bool opens_browser, bool has_settings);

Answer studio_get(void *studio, const char *path);
Answer studio_post(void *studio, const char *path, const Text *posted);

// A member's text, or NULL.
static inline const char *text_in(const json_t *object, const char *name) {
  return json_string_value(json_object_get(object, name));
}
