#include "job/live.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/threads.h"
#include "bind/reuse.h"
#include "os/system.h"
#include "os/watch.h"
#include "render/raster/tile_cache.h"

// What is kept for reuse may take this fraction of --memory.
enum { REUSE_SHARE = 8 };

void live_begin(Job *job, size_t tile_bytes) {
  job->tiles = tile_cache_new(tile_bytes);
  if (job->jobs) threads_set_count(job->jobs);
  process_limit_memory(job->memory);
  reuse_begin(job->memory / REUSE_SHARE);
}

typedef struct {
  ScriptRun *run;
  const ScriptSpec *spec;
} Replacement;

static void replace(void *context) {
  ScriptRun *run = ((Replacement *)context)->run;
  if (run->script) script_close(run->script);
  reuse_next_run();
  run->error = (Error){0};
  run->status = script_run(((Replacement *)context)->spec, &run->script, &run->error);
}

Attempt live_run(ScriptRun *run, const ScriptSpec *spec, int socket) {
  return process_attempt(replace, &(Replacement){run, spec}, socket);
}

typedef struct {
  Job *job;
  int (*render)(void *context);
  void *context;
  int socket; // It gets a "!" at each save.
} Watcher;

static void say_how_it_went(int status) {
  fprintf(stderr, "craze: %s; waiting for the next save\n",
          status == STATUS_OK ? "rendered" : "failed");
}

static int render_and_say_so(void *context) {
  const Watcher *watcher = context;
  os_end_with_parent(SIGTERM);
  int status = process_run(watcher->render, watcher->context);
  say_how_it_went(status);
  return status;
}

// A save ends the render that is under way, which leaves the last files whole.
static void render_until_save(Watcher *watcher) {
  Child child = process_start(render_and_say_so, watcher);
  struct pollfd waits[] = {{child.ended, POLLIN, 0}, {watcher->socket, POLLIN, 0}};
  while (poll(waits, COUNT_OF(waits), -1) < 0 && errno == EINTR) continue;
  if (!waits[0].revents) kill(child.pid, SIGTERM);
  waitpid(child.pid, NULL, 0);
  close(child.ended);
}

// As in the studio, the script runs in this process, which keeps its results for the next run, and
// a fork renders it. A batch's seeds run in workers of their own instead.
static int serve_saves(void *context) {
  enum { TILE_BYTES = 256 << 20 };
  Watcher *watcher = context;
  Job *job = watcher->job;
  bool runs_here =
      json_array_size(job->seeds) == 1 && !job->take && !json_object_get(job->settings, "where");
  ScriptRun run = {0};
  live_begin(job, TILE_BYTES);
  if (runs_here) {
    json_object_set(job->settings, "seed", json_array_get(job->seeds, 0));
    job->ran = &run;
  }
  ScriptSpec spec = job_script_spec(job);
  char saves[256];
  do {
    Attempt attempt = runs_here ? live_run(&run, &spec, watcher->socket) : ATTEMPT_DONE;
    if (attempt == ATTEMPT_DONE) render_until_save(watcher);
    if (attempt == ATTEMPT_DIED) say_how_it_went(STATUS_FAILED);
    script_preload();
  } while (read(watcher->socket, saves, sizeof saves) > 0 && !reuse_is_outdated());
  return STATUS_OK;
}

void live_watch(Job *job, int (*render)(void *context), void *context) {
  Watch watch;
  watch_open(&watch, job->script);
  watch_report_to(watch.notes[1]);
  for (;;) {
    int ends[2];
    pid_t child = socketpair(AF_UNIX, SOCK_STREAM, 0, ends) ? -1 : fork();
    if (child < 0) give_up("cannot start a worker: %s", strerror(errno));
    close(ends[child ? 1 : 0]);
    if (!child) {
      process_run_lineage(serve_saves, &(Watcher){job, render, context, ends[1]}, ends[1]);
      _exit(STATUS_OK);
    }
    while (!waitpid(child, NULL, WNOHANG)) {
      g_usleep(1000UL * WATCH_PERIOD_MS);
      if (watch_changed(&watch)) send(ends[0], "!", 1, MSG_NOSIGNAL);
    }
    close(ends[0]);
  }
}
