// The studio's routes, and its main loop.
#include <signal.h>

#include "base/embedded.h"
#include "base/threads.h"
#include "job/recipe.h"
#include "studio/studio.h"

// What the page starts from.
static Answer route_start(Studio *studio, json_t *request) {
  (void)request;
  const Job *job = studio->job;
  json_t *given = json_pack("{sO sO}", "seed", json_array_get(job->seeds, 0), "reseeds",
                            json_object_get(job->settings, "reseeds"));
  json_t *set = json_copy(json_object_get(job->settings, "like"));
  json_object_update(set, json_object_get(job->settings, "set"));
  char *name = g_utf8_make_valid(path_name(job->script), -1);
  Answer answer = answer_json(json_pack(
      "{ss si so so so so* so*}", "name", name, "cores", job->jobs ? job->jobs : threads_count(),
      "seeds", seeds_as_text(given), "set", set, "key", session_get(&studio->session, "key"),
      "variation", session_get(&studio->session, "variation"), "theme",
      session_get(&studio->session, "theme")));
  g_free(name);
  json_decref(given);
  return answer;
}

static Answer route_remember(Studio *studio, json_t *request) {
  static const char *const NAMES[] = {"variation", "theme"};
  for (size_t i = 0; i < COUNT_OF(NAMES); i++)
    if (json_is_string(json_object_get(request, NAMES[i])))
      session_set(&studio->session, NAMES[i], json_object_get(request, NAMES[i]));
  return answer_json(json_object());
}

static Answer answer_resume(void *studio, const char *token) {
  return answer_json(session_seal(&((Studio *)studio)->session, token));
}

void studio_announce_lists(Studio *studio) {
  g_mutex_lock(&studio->lock);
  studio->lists++;
  g_cond_broadcast(&studio->changed);
  g_mutex_unlock(&studio->lock);
}

static const struct {
  const char *path;
  Route *route;
} POSTS[] = {{"start", route_start},      {"picture", route_picture}, {"cancel", route_cancel},
             {"command", route_command},  {"export", route_export},   {"progress", route_progress},
             {"keep", route_keep},        {"keeps", route_keeps},     {"discard", route_discard},
             {"queue", route_queue},      {"exports", route_exports}, {"dismiss", route_dismiss},
             {"remember", route_remember}},
  FILES[] = {{"keeps/", route_kept}, {"exports/", route_exported}};

static Answer answer_post(void *studio, const char *path, const Text *posted) {
  json_t *request = json_loadb(posted->at, posted->count, 0, NULL);
  size_t i = 0;
  while (i < COUNT_OF(POSTS) && strcmp(POSTS[i].path, path) != 0) i++;
  Answer answer = i == COUNT_OF(POSTS)      ? answer_error(404, "there is nothing here")
                  : json_is_object(request) ? POSTS[i].route(studio, request)
                                            : answer_error(400, "expected a JSON object");
  json_decref(request);
  return answer;
}

typedef struct {
  Studio *studio;
  unsigned version, lists;
} Listener;

// Sends the version or a "lists" event when they change, and now and then a remark, to find out if
// the page has gone.
static ssize_t next_event(void *context, uint64_t position, char *buffer, size_t room) {
  Listener *listener = context;
  Studio *studio = listener->studio;
  gint64 deadline = g_get_monotonic_time() + 5 * G_TIME_SPAN_SECOND;
  g_mutex_lock(&studio->lock);
  while (position && listener->version == studio->version && listener->lists == studio->lists &&
         !studio->is_closing && g_cond_wait_until(&studio->changed, &studio->lock, deadline))
    continue;
  bool is_news = !position || listener->version != studio->version, is_closing = studio->is_closing;
  bool has_lists = !is_news && listener->lists != studio->lists;
  listener->version = studio->version;
  if (!is_news) listener->lists = studio->lists;
  g_mutex_unlock(&studio->lock);
  return is_closing  ? -1
         : is_news   ? snprintf(buffer, room, "data: %u\n\n", listener->version)
         : has_lists ? snprintf(buffer, room, "event: lists\ndata:\n\n")
                     : snprintf(buffer, room, ":\n\n");
}

static Answer answer_get(void *studio, const char *path) {
  if (!strcmp(path, "events"))
    return (Answer){.status = 200,
                    .type = "text/event-stream",
                    .file = -1,
                    .stream = next_event,
                    .stream_state = memory_copy(&(Listener){studio, 0, 0}, 1, sizeof(Listener))};
  for (size_t i = 0; i < COUNT_OF(FILES); i++) {
    if (!g_str_has_prefix(path, FILES[i].path)) continue;
    json_t *name = json_string(path + strlen(FILES[i].path));
    Answer answer = FILES[i].route(studio, name);
    json_decref(name);
    return answer;
  }
  const Embedded *file = embedded_find("engine/studio/page/", *path ? path : "index.html");
  if (!file) return answer_error(404, "there is nothing here");
  const char *kind = path_extension(file->path);
  Answer answer = {.status = 200,
                   .type = !strcmp(kind, "js")    ? "text/javascript"
                           : !strcmp(kind, "css") ? "text/css"
                                                  : "text/html; charset=utf-8",
                   .file = -1};
  text_add(&answer.body, (const char *)file->bytes, file->size);
  return answer;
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
    if (!watch_changed(&studio->watch)) continue;
    g_mutex_lock(&studio->lock);
    studio->version++;
    g_cond_broadcast(&studio->changed);
    g_mutex_unlock(&studio->lock);
  }
  g_mutex_lock(&studio->lock);
  studio->is_closing = true;
  preview_workers_close(studio);
  g_cond_broadcast(&studio->changed);
  g_mutex_unlock(&studio->lock);
}

int studio_run(const Job *job, GPtrArray *limits, int port, bool opens_browser, bool resumes) {
  static const int STOPS[] = {SIGINT, SIGTERM, SIGHUP};
  Studio *studio = &(Studio){.job = job, .limits = limits};
  char *script = realpath(job->script, NULL);
  studio->folder = g_path_get_dirname(script ? script : job->script);
  session_open(&studio->session, script ? script : job->script);
  if (!resumes) json_object_del(studio->session.all, "variation");
  free(script);
  exports_open(studio);
  studio->workers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
  watch_open(&studio->watch, job->script);
  for (size_t i = 0; i < COUNT_OF(STOPS); i++) signal(STOPS[i], interrupt);
  signal(SIGPIPE, SIG_IGN);

  HttpServer server = {
      .get = answer_get, .post = answer_post, .resume = answer_resume, .context = studio};
  Error error;
  int last_port = (uint16_t)json_integer_value(json_object_get(studio->session.all, "port"));
  bool listens = (port < 0 && http_start(&server, last_port, &error)) ||
                 http_start(&server, MAX(port, 0), &error);
  if (listens) {
    json_t *number = json_integer(server.port);
    session_set(&studio->session, "port", number);
    json_decref(number);
    announce(&server, opens_browser);
    watch_until_interrupted(studio);
    http_stop(&server);
  }
  exports_close(studio);
  session_close(&studio->session);
  watch_close(&studio->watch);
  g_hash_table_unref(studio->workers);
  g_free(studio->folder);
  return listens ? STATUS_OK : complain(&error, STATUS_FAILED);
}
