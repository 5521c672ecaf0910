// The script and the files that it reads, as they were after each save. A keep or an export is made
// from the revision that its page showed, whatever has been saved since.
#pragma once

#include "os/watch.h"
#include "studio/board.h"

typedef struct {
  Watch watch;
  json_int_t latest; // Its number. The first is 1.
  // The newest few, from the oldest. Each is an object of files in base64, by their watched paths.
  json_t *recent;
  json_t *stamps; // Of the latest's files.
  // The names of those that the script has required, as keys. They outlast a restart, since a page
  // may then hold text for a module that no run has reached yet.
  json_t *modules;
} Revisions;

void revisions_open(Studio *studio);
void revisions_close(Revisions *revisions);

// These need the studio's lock. The first looks for saves and for files newly read, and tells the
// pages under "sources": the `revision`, the `texts` of the script and its modules by name, and
// whether the script `is_missing`.
void revisions_refresh(Studio *studio);

// NULL when it is too old.
json_t *revision_files(const Revisions *revisions, json_int_t number);

// These need the studio's lock too. A new string: the path of the script or module with that name,
// or NULL.
char *source_path(const Studio *studio, const char *name);
// A new object: the sources among a revision's files, as texts by name.
json_t *source_texts(const Studio *studio, json_t *files);
