// HTTP. Every address begins with a token, so the page's own relative addresses carry it.
#include <microhttpd.h>
#include <netinet/in.h>
#include <signal.h>
#include <sys/random.h>
#include <sys/stat.h>

#include "base/embedded.h"
#include "base/threads.h"
#include "job/recipe.h"
#include "studio/studio.h"

enum { MOST_POSTED = 1 << 20, MOST_SAID = 1 << 17, TOKEN_BYTES = 16 };

typedef struct {
  Studio studio;
  char prefix[2 * TOKEN_BYTES + 3]; // The token between slashes.
  int port;
} Server;

Answer answer_json(json_t *value) {
  Answer answer = {200, "application/json", {0}, -1};
  recipe_print(value, false, &answer.body);
  json_decref(value);
  return answer;
}

Answer answer_error(unsigned status, const char *message) {
  Answer answer = {status, "text/plain; charset=utf-8", {0}, -1};
  text_print(&answer.body, "%s\n", message);
  return answer;
}

json_t *json_from_memfile(int memfile) {
  Text bytes = memfile_read(memfile);
  size_t skipped = bytes.count > MOST_SAID ? bytes.count - MOST_SAID : 0;
  char *valid = g_utf8_make_valid(bytes.at + skipped, (gssize)(bytes.count - skipped));
  json_t *text = json_string(valid);
  g_free(valid);
  array_free(&bytes);
  return text;
}

// What the page starts from.
static Answer route_start(Studio *studio, json_t *request) {
  (void)request;
  const Job *job = studio->job;
  json_t *given = json_pack("{sO sO}", "seed", json_array_get(job->seeds, 0), "reseeds",
                            json_object_get(job->settings, "reseeds"));
  json_t *set = json_copy(json_object_get(job->settings, "like"));
  json_object_update(set, json_object_get(job->settings, "set"));
  char *name = g_utf8_make_valid(path_name(job->script), -1);
  Answer answer = answer_json(json_pack("{ss si so so}", "name", name, "cores",
                                        job->jobs ? job->jobs : threads_count(), "seeds",
                                        seeds_as_text(given), "set", set));
  g_free(name);
  json_decref(given);
  return answer;
}

static const struct {
  const char *path;
  Route *route;
} POSTS[] = {{"start", route_start},     {"picture", route_picture}, {"cancel", route_cancel},
             {"command", route_command}, {"export", route_export},   {"progress", route_progress},
             {"keep", route_keep},       {"keeps", route_keeps}};

static Answer answer_post(Studio *studio, const char *path, const Text *posted) {
  json_t *request = json_loadb(posted->at, posted->count, 0, NULL);
  size_t i = 0;
  while (i < COUNT_OF(POSTS) && strcmp(POSTS[i].path, path) != 0) i++;
  Answer answer = i == COUNT_OF(POSTS)      ? answer_error(404, "there is nothing here")
                  : json_is_object(request) ? POSTS[i].route(studio, request)
                                            : answer_error(400, "expected a JSON object");
  json_decref(request);
  return answer;
}

static Answer answer_get(Studio *studio, const char *path) {
  if (g_str_has_prefix(path, "keeps/")) {
    json_t *name = json_string(path + strlen("keeps/"));
    Answer answer = route_kept(studio, name);
    json_decref(name);
    return answer;
  }
  const Embedded *file = embedded_find("engine/studio/page/", *path ? path : "index.html");
  if (!file) return answer_error(404, "there is nothing here");
  const char *kind = path_extension(file->path);
  Answer answer = {200,
                   !strcmp(kind, "js")    ? "text/javascript"
                   : !strcmp(kind, "css") ? "text/css"
                                          : "text/html; charset=utf-8",
                   {0},
                   -1};
  text_add(&answer.body, (const char *)file->bytes, file->size);
  return answer;
}

typedef struct {
  Studio *studio;
  unsigned version;
} Listener;

// Sends the version when it changes, and now and then a remark, to find out if the page has gone.
static ssize_t next_event(void *context, uint64_t position, char *buffer, size_t room) {
  Listener *listener = context;
  Studio *studio = listener->studio;
  gint64 deadline = g_get_monotonic_time() + 5 * G_TIME_SPAN_SECOND;
  g_mutex_lock(&studio->lock);
  while (position && listener->version == studio->version && !studio->is_closing &&
         g_cond_wait_until(&studio->changed, &studio->lock, deadline))
    continue;
  bool is_news = !position || listener->version != studio->version, is_closing = studio->is_closing;
  listener->version = studio->version;
  g_mutex_unlock(&studio->lock);
  return is_closing ? MHD_CONTENT_READER_END_OF_STREAM
         : is_news  ? snprintf(buffer, room, "data: %u\n\n", listener->version)
                    : snprintf(buffer, room, ":\n\n");
}

static enum MHD_Result respond(struct MHD_Connection *connection, unsigned status, const char *type,
                               struct MHD_Response *response) {
  const char *const HEADERS[][2] = {
      {"Content-Type", type},
      {"Cache-Control", "no-store"},
      {"X-Content-Type-Options", "nosniff"},
      {"Referrer-Policy", "same-origin"},
      {"Content-Security-Policy",
       "default-src 'self'; img-src 'self' blob: data:; frame-ancestors 'none'; base-uri 'none'"}};
  for (size_t i = 0; i < COUNT_OF(HEADERS); i++)
    MHD_add_response_header(response, HEADERS[i][0], HEADERS[i][1]);
  enum MHD_Result result = MHD_queue_response(connection, status, response);
  MHD_destroy_response(response);
  return result;
}

static enum MHD_Result respond_with(struct MHD_Connection *connection, Answer answer) {
  struct stat status = {0};
  if (answer.file >= 0) fstat(answer.file, &status);
  return respond(connection, answer.status, answer.type,
                 answer.file >= 0
                     ? MHD_create_response_from_fd64((uint64_t)status.st_size, answer.file)
                     : MHD_create_response_from_buffer_with_free_callback(
                           answer.body.count, answer.body.at, memory_free));
}

static bool names_us(const Server *server, const char *scheme, const char *header) {
  char by_number[40], by_name[40];
  snprintf(by_number, sizeof by_number, "%s127.0.0.1:%d", scheme, server->port);
  snprintf(by_name, sizeof by_name, "%slocalhost:%d", scheme, server->port);
  return header && (!strcmp(header, by_number) || !strcmp(header, by_name));
}

static bool is_welcome(const Server *server, struct MHD_Connection *connection, const char *url) {
  const char *origin = MHD_lookup_connection_value(connection, MHD_HEADER_KIND, "Origin");
  size_t size = strlen(server->prefix);
  int differs = strlen(url) < size;
  for (size_t i = 0; i < size && url[i]; i++)
    differs |= url[i] ^ server->prefix[i]; // In a time that tells nothing.
  return !differs &&
         names_us(server, "", MHD_lookup_connection_value(connection, MHD_HEADER_KIND, "Host")) &&
         (!origin || names_us(server, "http://", origin));
}

static enum MHD_Result handle(void *context, struct MHD_Connection *connection, const char *url,
                              const char *method, const char *version, const char *upload,
                              size_t *upload_size, void **state) {
  (void)version;
  Server *server = context;
  if (!is_welcome(server, connection, url))
    return respond_with(connection,
                        answer_error(403, "open the address that `craze live` printed"));
  if (!*state) {
    text_add(*state = NEW(Text, 1), "", 0);
    return MHD_YES;
  }
  Text *posted = *state;
  if (*upload_size) {
    text_add(posted, upload, *upload_size);
    *upload_size = 0;
    return posted->count <= MOST_POSTED ? MHD_YES : MHD_NO;
  }
  const char *path = url + strlen(server->prefix);
  if (!strcmp(method, "POST"))
    return respond_with(connection, answer_post(&server->studio, path, posted));
  if (strcmp(method, "GET") != 0)
    return respond_with(connection, answer_error(405, "use GET or POST"));
  if (strcmp(path, "events") != 0)
    return respond_with(connection, answer_get(&server->studio, path));
  return respond(connection, 200, "text/event-stream",
                 MHD_create_response_from_callback(
                     MHD_SIZE_UNKNOWN, 256, next_event,
                     memory_copy(&(Listener){&server->studio, 0}, 1, sizeof(Listener)),
                     memory_free));
}

static void forget(void *context, struct MHD_Connection *connection, void **state,
                   enum MHD_RequestTerminationCode reason) {
  (void)context, (void)connection, (void)reason;
  if (*state) array_free((Text *)*state);
  memory_free(*state);
  *state = NULL;
}

static void announce(const Server *server, bool opens_browser) {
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

int studio_run(const Job *job, GPtrArray *limits, int port, bool opens_browser) {
  static const int STOPS[] = {SIGINT, SIGTERM, SIGHUP};
  Server server = {.studio = {.job = job, .limits = limits, .export_log = -1}};
  uint8_t secret[TOKEN_BYTES];
  if (getentropy(secret, sizeof secret))
    give_up("cannot make a token: the system has no random numbers");
  for (size_t i = 0; i < sizeof secret; i++)
    snprintf(server.prefix + 1 + 2 * i, 4, "%02x/", secret[i]);
  server.prefix[0] = '/';
  Studio *studio = &server.studio;
  char *script = realpath(job->script, NULL);
  studio->folder = g_path_get_dirname(script ? script : job->script);
  free(script);
  studio->workers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
  watch_open(&studio->watch, job->script);
  for (size_t i = 0; i < COUNT_OF(STOPS); i++) signal(STOPS[i], interrupt);
  signal(SIGPIPE, SIG_IGN);

  struct sockaddr_in loopback = {.sin_family = AF_INET,
                                 .sin_port = htons((uint16_t)port),
                                 .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
  struct MHD_Daemon *daemon = MHD_start_daemon(
      MHD_USE_THREAD_PER_CONNECTION | MHD_USE_POLL_INTERNAL_THREAD | MHD_USE_ITC, (uint16_t)port,
      NULL, NULL, handle, &server, MHD_OPTION_SOCK_ADDR, &loopback, MHD_OPTION_NOTIFY_COMPLETED,
      forget, NULL, MHD_OPTION_CONNECTION_LIMIT, 128U, MHD_OPTION_END);
  Error error;
  if (daemon) {
    server.port = MHD_get_daemon_info(daemon, MHD_DAEMON_INFO_BIND_PORT)->port;
    announce(&server, opens_browser);
    watch_until_interrupted(studio);
    MHD_stop_daemon(daemon);
  }
  watch_close(&studio->watch);
  g_hash_table_unref(studio->workers);
  g_free(studio->folder);
  fail(&error, "cannot listen on port %d; it may be in use, so choose another with --port", port);
  return daemon ? STATUS_OK : complain(&error, STATUS_FAILED);
}
