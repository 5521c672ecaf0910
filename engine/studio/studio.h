// The studio: a server on loopback for one script, and the page that drives it.
//
// The server runs no script itself. Previews come from workers (preview.h), and exports and keeps
// from the very command line that a user would type.
#pragma once

#include <glib.h>

#include "job/job.h"
#include "os/watch.h"
#include "studio/http.h"

typedef struct {
  const Job *job;
  GPtrArray *limits; // The flags that every worker and command gets.
  char *folder;      // The script's.
  Watch watch;
  GMutex lock; // Over all that follows.
  GCond changed;
  unsigned version; // Rises with each save.
  bool is_closing;
  GHashTable *workers; // See preview_workers.c.
  int export_log;      // The latest export's records, or -1.
} Studio;

// Serves until it is interrupted. `port` may be 0 for any.
int studio_run(const Job *job, GPtrArray *limits, int port, bool opens_browser);

// The routes. `request` is the JSON that was posted, or the rest of the path as a string.
typedef Answer Route(Studio *studio, json_t *request);
Route route_picture, route_cancel, route_command, route_export, route_progress, route_keep,
    route_keeps, route_kept;

void preview_workers_close(Studio *studio);

// Runs `craze render` for a request's settings. Returns whether it worked, and leaves its records
// in `log`.
bool studio_render(Studio *studio, json_t *request, const char *output, bool embeds, int log);

// The answer when it did not.
Answer answer_failure(int log);

// When a process or its files could not be made, for the reason in errno.
Answer answer_no_worker(void);
