// A progress bar on standard error. It shows only on a terminal, once the work has proved long.
// A forked child carries on its parent's bar.
#pragma once

// `label` lives until progress_end.
void progress_begin(const char *label);

// Says which part of the bar, within 0..1, the coming work fills.
void progress_stretch(double from, double to);

// `share` is how much of that part is done. One thread calls this at a time.
void progress_show(double share);
void progress_end(void);
// For a child that works beside others, whose parent shows the progress of them all.
void progress_mute(void);
// Shows bars even where standard error is no terminal.
void progress_insist(void);

double clock_seconds(void);
