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

// What is kept for reuse may take this fraction of --memory.
enum { REUSE_SHARE = 8 };

void live_begin(const Job *job) {
  if (job->jobs) threads_set_count(job->jobs);
  process_limit_memory(job->memory);
  reuse_begin(job->memory / REUSE_SHARE);
}

typedef struct {
  LiveRun *run;
  const ScriptSpec *spec;
} Replacement;

static void replace(void *context) {
  LiveRun *run = ((Replacement *)context)->run;
  if (run->script) script_close(run->script);
  reuse_next_run();
  run->status = script_run(((Replacement *)context)->spec, &run->script, &run->error);
}

Attempt live_run(LiveRun *run, const ScriptSpec *spec, int socket) {
  return process_attempt(replace, &(Replacement){run, spec}, socket);
}

typedef struct {
  Job *job;
  int (*render)(void *context);
  void *context;
  int socket; // It gets a "!" at each save.
} Watcher;

static int render_and_say_so(void *context) {
  const Watcher *watcher = context;
  os_end_with_parent(SIGTERM);
  int status = process_run(watcher->render, watcher->context);
  fprintf(stderr, "craze: %s; waiting for the next save\n",
          status == STATUS_OK ? "rendered" : "failed");
  return status;
}

// A save ends the render that is under way, which leaves the last files whole.
static bool render_until_save(Watcher *watcher) {
  Child child = process_start(render_and_say_so, watcher);
  struct pollfd waits[] = {{child.ended, POLLIN, 0}, {watcher->socket, POLLIN, 0}};
  while (poll(waits, COUNT_OF(waits), -1) < 0 && errno == EINTR) continue;
  if (!waits[0].revents) kill(child.pid, SIGTERM);
  int ending = 1;
  waitpid(child.pid, &ending, 0);
  close(child.ended);
  return ending == 0;
}

// What a render works out ends with its worker, so the script runs once more here while all is
// idle.
static void run_for_reuse(const Watcher *watcher) {
  const Job *job = watcher->job;
  json_t *settings = json_deep_copy(job->settings), *seed = json_array_get(job->seeds, 0);
  json_object_set_new(settings, "seed", seed ? json_incref(seed) : json_integer(1));
  ScriptSpec spec = job_script_spec(job);
  spec.settings = settings;
  spec.is_silent = true;
  LiveRun run = {0};
  live_run(&run, &spec, watcher->socket);
  if (run.script) script_close(run.script);
  json_decref(settings);
}

static int serve_saves(void *context) {
  Watcher *watcher = context;
  char saves[256];
  reuse_begin(watcher->job->memory / REUSE_SHARE);
  if (watcher->job->jobs) threads_set_count(watcher->job->jobs);
  do {
    if (render_until_save(watcher) && !format_of_file(watcher->job->script)) run_for_reuse(watcher);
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
      g_usleep(3000UL * WATCH_PERIOD_MS);
      if (watch_changed(&watch)) send(ends[0], "!", 1, MSG_NOSIGNAL);
    }
    close(ends[0]);
  }
}
