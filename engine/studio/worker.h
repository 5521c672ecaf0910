// The server's end of a preview process (preview.h).
#pragma once

#include "studio/board.h"
#include "studio/preview.h"

// A zeroed one has no process.
typedef struct {
  int pid, socket, printed, said;
} Worker;

// `is_spare` gives it one core and a low priority. False, with errno set, when the system has no
// room for it.
bool worker_start(Worker *worker, const Studio *studio, bool is_spare);
void worker_stop(Worker *worker);

// Sends one line.
void worker_send(const Worker *worker, const char *line);

// Waits for a reply, and gives what a page is told of it: the `outcome`, the `problems` as records,
// what was `printed`, and perhaps the script's `info` and a `png` in base64. If the process has
// ended, `is_alive` turns false.
json_t *worker_receive(const Worker *worker, Outcome *outcome, bool *is_alive);
