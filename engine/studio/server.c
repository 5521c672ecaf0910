// The studio's start, its main loop and its end.
#include <signal.h>

#include "base/progress.h"
#include "studio/studio.h"

static Answer answer_resume(void *studio, const char *token) {
  return answer_json(session_seal(&((Studio *)studio)->session, token));
}

static void announce(const HttpServer *server, bool opens_browser) {
  char *address = g_strdup_printf("http://127.0.0.1:%d%s", server->port, server->prefix);
  puts(address);
  fflush(stdout);
  static const char *const OPENERS[] = {"wslview", "xdg-open"};
  for (size_t i = 0; opens_browser && i < COUNT_OF(OPENERS); i++)
    opens_browser = !g_spawn_async(NULL, (char *[]){(char *)OPENERS[i], address, NULL}, NULL,
                                   G_SPAWN_SEARCH_PATH | G_SPAWN_STDOUT_TO_DEV_NULL |
                                       G_SPAWN_STDERR_TO_DEV_NULL,
                                   NULL, NULL, NULL, NULL);
  fprintf(stderr, "craze: %s; Ctrl-C stops the studio\n",
          opens_browser ? "open that address in a browser" : "watching for saves");
  g_free(address);
}

static volatile sig_atomic_t is_interrupted;

static void interrupt(int signal_number) {
  is_interrupted = signal_number;
}

static void watch_until_interrupted(Studio *studio) {
  while (!is_interrupted) {
    g_usleep(1000UL * WATCH_PERIOD_MS);
    g_mutex_lock(&studio->lock);
    revisions_refresh(studio);
    scheduler_review(studio);
    g_mutex_unlock(&studio->lock);
    versions_store(studio);
  }
}

static void begin_closing(Studio *studio) {
  g_mutex_lock(&studio->lock);
  studio->is_closing = true;
  studio->tasks.closed_at = clock_seconds();
  g_cond_broadcast(&studio->changed);
  g_mutex_unlock(&studio->lock);
}

static bool start_server(Studio *studio, HttpServer *server, int port, Error *error) {
  int last_port = (uint16_t)json_integer_value(json_object_get(studio->session.all, "port"));
  if (!(port < 0 && http_start(server, last_port, error)) &&
      !http_start(server, MAX(port, 0), error))
    return false;
  json_t *number = json_integer(server->port);
  session_set(&studio->session, "port", number);
  json_decref(number);
  return true;
}

int studio_run(const Job *job, GPtrArray *limits, int port, bool opens_browser, bool has_settings) {
  static const int STOPS[] = {SIGINT, SIGTERM, SIGHUP};
  Studio *studio = &(Studio){.job = job, .limits = limits, .has_settings = has_settings};
  char *script = outfile_resolve(job->script);
  studio->folder = g_path_get_dirname(script);
  session_open(&studio->session, script);
  g_free(script);
  board_open(&studio->board);
  revisions_open(studio);
  scheduler_open(&studio->scheduler);
  tasks_open(studio);
  versions_open(studio);
  for (size_t i = 0; i < COUNT_OF(STOPS); i++) signal(STOPS[i], interrupt);
  // A closed page, or a limit on file sizes, is then an error like any other.
  signal(SIGPIPE, SIG_IGN);
  signal(SIGXFSZ, SIG_IGN);

  HttpServer server = {
      .get = studio_get, .post = studio_post, .resume = answer_resume, .context = studio};
  Error error;
  bool listens = start_server(studio, &server, port, &error);
  if (listens) {
    announce(&server, opens_browser);
    watch_until_interrupted(studio);
  }
  begin_closing(studio);
  if (listens) http_stop(&server);
  scheduler_close(studio);
  tasks_close(studio);
  versions_close(studio);
  revisions_close(&studio->revisions);
  board_close(&studio->board);
  session_close(&studio->session);
  g_free(studio->folder);
  return listens ? STATUS_OK : complain(&error, STATUS_FAILED);
}
