// Gives the pages' wants to workers, in order, and cancels the work that no page wants any more.
//
// A page posts its `page` id, a `number` that rises, and all its `wants`, the most urgent first.
// Each has a `slot`, a `key`, a `variation` (variation.h) and a `view` (preview.h). Its result goes
// on the board as "PAGE/SLOT", with that `key` and the `revision`. A save makes every want open
// again.
//
// Each page has a worker of its own, with all the cores. Wants that are `spare`, such as a grid's
// tiles, are shared among workers with one core each, once the page's other wants are met.
#pragma once

#include "studio/board.h"

typedef struct {
  json_t *pages;    // By id: what each last posted, with what has been `answered` by slot.
  GPtrArray *lanes; // See scheduler.c.
} Scheduler;

void scheduler_open(Scheduler *scheduler);
void scheduler_close(Studio *studio);

// Call it after a save, and now and then. It needs the studio's lock.
void scheduler_review(Studio *studio);

// Whether a value is being dragged in any page. It needs the lock too.
bool scheduler_is_dragging(const Studio *studio);

// A page that posts no `wants` at all, or nothing for a minute and a half, has been closed.
Route route_want;
