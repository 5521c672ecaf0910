// Keeps and exports. Once a page has ordered one, it is finished whatever that page does next.
//
// An order has the `page` that gave it, a `name`, and a list of `renders` (commands.h). Keeps and
// exports each wait in a queue of their own. The board lists them all under "tasks".
#pragma once

#include "studio/board.h"

typedef struct {
  GPtrArray *all;
  GThreadPool *keeper, *exporter;
  json_int_t last_id;
  double closed_at;
} Tasks;

void tasks_open(Studio *studio);
// Waits a little for the keeps, and stops the exports.
void tasks_close(Studio *studio);

// The third stops the task with that `id`, or forgets one that has ended.
Route route_keep, route_export, route_dismiss, route_exported;
