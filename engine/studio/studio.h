// The studio: a server on loopback for one script, and the page that drives it.
//
// The server runs no script itself. Previews come from workers (preview.h), and exports and keeps
// from the very command line that a user would type.
#pragma once

#include <glib.h>

#include "job/job.h"
#include "os/watch.h"
#include "studio/http.h"
#include "studio/session.h"

typedef struct {
  const Job *job;
  GPtrArray *limits; // The flags that every worker and command gets.
  char *folder;      // The script's.
  Watch watch;
  Session session;
  GMutex keeping; // Over the folder of keeps.
  GMutex lock;    // Over all that follows.
  GCond changed;
  unsigned version; // Rises with each save.
  unsigned lists;   // Rises when the keeps or the exports change.
  bool is_closing;
  GHashTable *workers; // See preview_workers.c.
  GPtrArray *exports;  // See exports.c.
  GThreadPool *exporter;
} Studio;

// Serves until it is interrupted. `port` may be 0 for any, or -1 for the last one if that is free.
// With `resumes`, a new page starts from the variation that was last in hand.
int studio_run(const Job *job, GPtrArray *limits, int port, bool opens_browser, bool resumes);

// Tells every page that the keeps or the exports have changed. Takes the lock.
void studio_announce_lists(Studio *studio);

// The routes. `request` is the JSON that was posted, or the rest of the path as a string.
typedef Answer Route(Studio *studio, json_t *request);
Route route_picture, route_cancel, route_command, route_export, route_progress, route_queue,
    route_exports, route_dismiss, route_exported, route_keep, route_keeps, route_kept,
    route_discard;

void preview_workers_close(Studio *studio);
void exports_open(Studio *studio);
void exports_close(Studio *studio);

// The file of a keep's name, to be freed with g_free, or NULL if it is no such name.
char *keep_path(const Studio *studio, const json_t *name);

// Such as "poster-7.png", and another for each variation. Free it with g_free.
char *command_file_name(const Studio *studio, json_t *request);

// Runs `craze render` for a request's settings, until it ends or `is_cancelled` turns true under
// the lock. Returns whether it worked, and leaves its records in `log`.
bool command_run(Studio *studio, json_t *request, const char *output, bool embeds, int log,
                 const bool *is_cancelled);

// The answer when it did not.
Answer answer_failure(int log);

// When a process or its files could not be made, for the reason in errno.
Answer answer_no_worker(void);
