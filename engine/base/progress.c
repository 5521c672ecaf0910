#include "base/progress.h"

#include <stdbool.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

#include "base/report.h"

enum { BAR_WIDTH = 28, REDRAW_MS = 100 };
static const double QUIET_SECONDS = 0.5;

// What all the processes of a job know of its bar.
typedef struct {
  _Atomic double done, quiet_until;
  _Atomic bool is_on_screen;
} Shared;

static struct {
  Shared *shared; // NULL when there is no bar.
  const char *label;
  double from, to, next_draw;
  bool is_muted;
} bar;

static bool is_wanted_anywhere;

void progress_insist(void) {
  is_wanted_anywhere = true;
}

bool progress_mute(bool is_muted) {
  bool was_muted = bar.is_muted;
  bar.is_muted = is_muted;
  return was_muted;
}

double clock_seconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

void progress_begin(const char *label) {
  if (!is_wanted_anywhere && !isatty(STDERR_FILENO)) return;
  Shared *shared =
      mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (shared == MAP_FAILED) return;
  bar.shared = shared;
  bar.label = label;
  bar.next_draw = clock_seconds() + QUIET_SECONDS;
  shared->quiet_until = bar.next_draw;
  progress_stretch(0, 1);
}

void progress_stretch(double from, double to) {
  bar.from = from;
  bar.to = to;
}

static void draw(void) {
  double done = bar.shared->done;
  if (report_is_records()) {
    fprintf(stderr, "{\"type\":\"progress\",\"done\":%.3f}\n", done);
    return;
  }
  char cells[BAR_WIDTH + 1] = "";
  for (int i = 0; i < BAR_WIDTH; i++) cells[i] = i < done * BAR_WIDTH ? '#' : '.';
  bar.shared->is_on_screen = true;
  fprintf(stderr, "\r[%s] %3d%% %.40s\033[K", cells, (int)(done * 100), bar.label);
}

void progress_show(double share) {
  if (!bar.shared || bar.is_muted) return;
  bar.shared->done = bar.from + (bar.to - bar.from) * share;
  if (clock_seconds() < bar.next_draw) return;
  bar.next_draw = clock_seconds() + REDRAW_MS / 1000.0;
  draw();
}

int progress_keep_up(void) {
  if (!bar.shared || bar.is_muted) return -1;
  if (!bar.shared->is_on_screen && clock_seconds() >= bar.shared->quiet_until) draw();
  return REDRAW_MS;
}

void progress_erase(void) {
  static const char ERASE[] = "\r\033[K";
  if (!bar.shared) return;
  bar.shared->quiet_until = clock_seconds() + QUIET_SECONDS;
  if (bar.shared->is_on_screen && write(STDERR_FILENO, ERASE, sizeof ERASE - 1) > 0)
    bar.shared->is_on_screen = false;
}

void progress_make_way(FILE *out) {
  if (bar.shared && (out == stderr || isatty(fileno(out)))) progress_erase();
}
