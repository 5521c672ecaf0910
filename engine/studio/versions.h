// The history of a script: its sources each time that they drew, with a thumbnail.
//
// A version is ID.json and ID.png in a folder beside the session's file, and its id is the time in
// milliseconds. The board lists the ids under "versions", from the oldest.
#pragma once

#include "studio/board.h"

typedef struct {
  char *folder;
  json_t *ids;
  json_t *waiting;     // Those that are yet to be written.
  json_t *last_texts;  // Of the newest that has been written.
  json_int_t revision; // The last one to be noted.
} Versions;

void versions_open(Studio *studio);
void versions_close(Studio *studio);

// Notes that a revision gave this PNG, in base64. Of the versions that a drag passes through, only
// the last is kept. It needs the studio's lock.
void versions_note(Studio *studio, json_int_t revision, json_t *png, bool is_dragged);

// Writes what is waiting. Only the main thread calls it, and it takes the lock.
void versions_store(Studio *studio);

// Gives a version's file by name.
Route route_version;
