// The latest word on each subject, which is sent to the pages over one stream of events.
//
// A newer value replaces an older one that has not been sent yet, and a new listener is sent them
// all. So a slow page holds nothing up, and one that connects again has missed nothing.
#pragma once

#include <glib.h>

#include "studio/http.h"

typedef struct Studio Studio;

// `request` is the JSON that was posted, or the rest of the path as a string.
typedef Answer Route(Studio *studio, json_t *request);

typedef struct {
  GHashTable *entries; // By name.
  uint64_t sequence;   // Of the newest.
  int listeners;
} Board;

void board_open(Board *board);
void board_close(Board *board);

// These need the studio's lock. The first takes over the value. An event is a JSON object with the
// `name`, a `sequence` that only rises, and the `value`.
void board_put(Studio *studio, const char *name, json_t *value);
void board_repeat(Studio *studio, const char *name);
void board_remove(Studio *studio, const char *name);

Route route_events;
