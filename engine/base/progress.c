#include "base/progress.h"

#include <stdbool.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

enum { BAR_WIDTH = 28 };
static const double QUIET_SECONDS = 0.5, REDRAW_SECONDS = 0.1;

static struct {
  const char *label; // NULL when there is no bar.
  double from, to, next_draw, quiet_until;
  bool is_muted;
} bar;

static bool is_wanted_anywhere;

void progress_insist(void) {
  is_wanted_anywhere = true;
}

void progress_mute(void) {
  bar.is_muted = true;
}

double clock_seconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

void progress_begin(const char *label) {
  if (!is_wanted_anywhere && !isatty(STDERR_FILENO)) return;
  bar.label = label;
  bar.next_draw = bar.quiet_until = clock_seconds() + QUIET_SECONDS;
  progress_stretch(0, 1);
}

void progress_stretch(double from, double to) {
  bar.from = from;
  bar.to = to;
}

void progress_show(double share) {
  if (!bar.label || bar.is_muted || clock_seconds() < bar.next_draw) return;
  bar.next_draw = clock_seconds() + REDRAW_SECONDS;
  double done = bar.from + (bar.to - bar.from) * share;
  char cells[BAR_WIDTH + 1] = "";
  for (int i = 0; i < BAR_WIDTH; i++) cells[i] = i < done * BAR_WIDTH ? '#' : '.';
  fprintf(stderr, "\r[%s] %3d%% %.40s\033[K", cells, (int)(done * 100), bar.label);
}

void progress_end(void) {
  if (bar.label && clock_seconds() >= bar.quiet_until) fputs("\r\033[K", stderr);
}
