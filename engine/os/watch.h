// Noticing that a script or a file that it read has been saved.
//
// It polls: a watch on a file dies when an editor saves by renaming, and notifications do not
// cross into WSL.
#pragma once

#include <glib.h>

#include "base/text.h"

typedef struct {
  int notes[2];       // A pipe. Workers write to its second end the files that they read.
  GHashTable *stamps; // By path, for the script and every file that has been noted.
  Text unread;
} Watch;

enum { WATCH_PERIOD_MS = 10 };

void watch_open(Watch *watch, const char *script);
void watch_close(Watch *watch);

// Whether anything has been saved since the last time that this was true.
bool watch_changed(Watch *watch);

// In a worker: where notes go from now on, and a note of a file that may or may not exist.
void watch_report_to(int descriptor);
void watch_note(const char *path);

// Text that changes whenever the file does, to be freed with g_free. It is empty for a file that is
// missing, and "0" for one that is empty.
char *watch_stamp(const char *path);
