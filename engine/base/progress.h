// A progress bar on standard error. It shows only on a terminal, once the work has proved long.
// A forked child shares its parent's bar.
#pragma once

#include <stdbool.h>
#include <stdio.h>

// `label` lives until the work is over.
void progress_begin(const char *label);

// Says which part of the bar, within 0..1, the coming work fills.
void progress_stretch(double from, double to);

// `share` is how much of that part is done. One thread calls this at a time.
void progress_show(double share);

// For a parent that waits: shows the bar while its child is too busy to. Returns the milliseconds
// until it should be called again, or -1 for never.
int progress_keep_up(void);

// Takes the bar off the screen for a while. A signal handler may call this.
void progress_erase(void);
// Call before writing to `out`, so that the text gets a line of its own.
void progress_make_way(FILE *out);

// For a child that works beside others, whose parent shows the progress of them all. It returns
// the setting from before.
bool progress_mute(bool is_muted);
// Shows bars even where standard error is no terminal.
void progress_insist(void);

double clock_seconds(void);
