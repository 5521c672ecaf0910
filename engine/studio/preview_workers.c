// A page names each worker that it uses, and asks it for one picture at a time. A newer request
// cancels an older one, and its script's run too unless that will still serve.
#include <errno.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/progress.h"
#include "job/census.h"
#include "job/seeds.h"
#include "os/process.h"
#include "os/system.h"
#include "studio/preview.h"
#include "studio/records.h"
#include "studio/studio.h"

enum { MOST_IDLE = 8 };

typedef struct {
  int pid, socket, printed, said; // `pid` is 0 when it has no process.
  json_t *run;                    // Of the latest request.
  unsigned long latest;           // The newest request's number.
  int users;
  bool is_busy;
  double used_at;
} PreviewWorker;

static void close_files(const PreviewWorker *worker) {
  close(worker->socket);
  close(worker->printed);
  close(worker->said);
}

static void worker_stop(PreviewWorker *worker) {
  if (!worker->pid) return;
  close_files(worker); // It ends when its socket does.
  waitpid(worker->pid, NULL, 0);
  json_decref(g_steal_pointer(&worker->run));
  worker->pid = 0;
}

static void send_line(const PreviewWorker *worker, const char *line) {
  send(worker->socket, line, strlen(line), MSG_NOSIGNAL);
  send(worker->socket, "\n", 1, MSG_NOSIGNAL);
}

// False, with errno set, when the system has no room for it.
static bool worker_start(Studio *studio, PreviewWorker *worker, bool is_thumbnail) {
  int ends[2] = {-1, -1};
  worker->printed = os_anonymous_file();
  worker->said = os_anonymous_file();
  bool has_files = worker->printed >= 0 && worker->said >= 0 && os_socket_pair(ends);
  GPtrArray *words = g_ptr_array_new();
  const char *start[] = {os_own_program(), "preview", studio->job->script};
  for (size_t i = 0; i < COUNT_OF(start); i++) g_ptr_array_add(words, (char *)start[i]);
  g_ptr_array_extend(words, studio->limits, NULL, NULL);
  if (is_thumbnail) g_ptr_array_add(words, "--jobs=1");
  g_ptr_array_add(words, NULL);
  int descriptors[] = {ends[1], worker->printed, worker->said, studio->watch.notes[1]};
  if (has_files) worker->pid = process_spawn((char **)words->pdata, descriptors, PREVIEW_NOTES + 1);
  int code = errno;
  worker->socket = ends[0];
  close(ends[1]);
  g_ptr_array_unref(words);
  if (!worker->pid) {
    close_files(worker);
    errno = code;
    return false;
  }
  return true;
}

// Waits for the worker. False when a still newer request has come meanwhile. Holds the studio's
// lock.
static bool claim(Studio *studio, PreviewWorker *worker, const json_t *run) {
  unsigned long number = ++worker->latest;
  if (worker->is_busy) send_line(worker, json_equal(worker->run, run) ? "" : "!");
  while (worker->is_busy) g_cond_wait(&studio->changed, &studio->lock);
  return number == worker->latest && !studio->is_closing;
}

static PreviewWorker *enter(Studio *studio, const json_t *request) {
  const char *name = json_string_value(json_object_get(request, "lane"));
  g_mutex_lock(&studio->lock);
  PreviewWorker *worker = g_hash_table_lookup(studio->workers, name ? name : "");
  if (!worker)
    g_hash_table_insert(studio->workers, g_strdup(name ? name : ""),
                        worker = g_new0(PreviewWorker, 1));
  worker->users++;
  return worker;
}

// Also forgets the workers that have no process, and the stalest when closed pages have left too
// many.
static void leave(Studio *studio, PreviewWorker *left) {
  left->users--;
  left->used_at = clock_seconds();
  GHashTableIter all;
  PreviewWorker *worker = NULL, *stalest = NULL;
  size_t idle = 0;
  for (g_hash_table_iter_init(&all, studio->workers);
       g_hash_table_iter_next(&all, NULL, (void **)&worker);) {
    if (worker->users) continue;
    if (!worker->pid)
      g_hash_table_iter_remove(&all);
    else if (!idle++ || worker->used_at < stalest->used_at)
      stalest = worker;
  }
  if (idle > MOST_IDLE) worker_stop(stalest);
  g_cond_broadcast(&studio->changed);
  g_mutex_unlock(&studio->lock);
}

// The text of a `file` and `line`, if that lies in a Lua file of the script's folder.
static json_t *source_line(const Studio *studio, const json_t *place) {
  const char *file = json_string_value(json_object_get(place, "file"));
  json_int_t number = json_integer_value(json_object_get(place, "line"));
  if (!file || !number) return NULL;
  char *path = realpath(file, NULL), *folder = g_strconcat(studio->folder, "/", NULL);
  bool may_read = path && (!strcmp(file, studio->job->script) ||
                           (g_str_has_prefix(path, folder) && g_str_has_suffix(path, ".lua")));
  Text source = {0};
  json_t *found = NULL;
  if (may_read && text_read_file(path, TEXT_FILE_MAX_BYTES, &source, &(Error){0}) &&
      text_decode(&source)) {
    char *rest = source.at, *line = NULL;
    for (json_int_t left = number; left > 0 && (line = strsep(&rest, "\n")); left--) continue;
    if (line) found = json_pack("{sI ss}", "number", number, "text", line);
  }
  array_free(&source);
  g_free(folder);
  free(path);
  return found;
}

// Two lines of JSON, how it went and what the script is, and then a PNG.
static Answer answer_with(const Studio *studio, const PreviewWorker *worker, Outcome outcome,
                          const Text *bytes, bool is_pick) {
  static const char *const OUTCOMES[] = {"done",     "failed",   "cancelled", "slow",
                                         "rejected", "unwanted", "failed"};
  json_t *records = records_read(worker ? worker->said : -1);
  json_t *description = is_pick && bytes && bytes->count
                            ? json_loadb(bytes->at, bytes->count, JSON_DISABLE_EOF_CHECK, NULL)
                            : NULL;
  json_t *line =
      source_line(studio, outcome == REPLY_FAILED ? records_last(records, "error")
                                                  : json_object_get(description, "picked"));
  json_decref(description);
  Answer answer = answer_json(
      json_pack("{ss so so so so* so}", "outcome", OUTCOMES[outcome], "said",
                records_messages(records, NULL), "errors", records_messages(records, "error"),
                "warnings", records_messages(records, "warning"), "line", line, "printed",
                records_read_printed(worker ? worker->printed : -1)));
  json_decref(records);
  answer.type = "application/octet-stream";
  text_print(&answer.body, "\n");
  if (bytes) text_add(&answer.body, bytes->at, bytes->count);
  return answer;
}

// False when the worker has ended.
static bool ask(const PreviewWorker *worker, Reply *reply, Text *bytes) {
  if (recv(worker->socket, reply, sizeof *reply, MSG_WAITALL) != sizeof *reply) return false;
  array_reserve(bytes, reply->size);
  bytes->count = reply->size;
  return !reply->size ||
         recv(worker->socket, bytes->at, reply->size, MSG_WAITALL) == (ssize_t)reply->size;
}

// What the worker is to run, or NULL. Values that the script no longer takes are passed over.
static json_t *run_for(const Studio *studio, json_t *request, Error *error) {
  const char *name = NULL, *seed = json_string_value(json_object_get(request, "seed"));
  json_t *run = json_pack("{s{} s{} s[] sb}", "reseeds", "like", "where", "is_preview", true),
         *value = NULL;
  bool ok = !json_object_set_new(run, "seed", seed_parse(seed ? seed : "1", error));
  json_object_foreach(json_object_get(request, "reseeds"), name, value) ok &= !json_object_set_new(
      json_object_get(run, "reseeds"), name,
      seed_parse(json_is_string(value) ? json_string_value(value) : "", error));
  json_object_foreach(json_object_get(request, "set"), name, value) if (json_is_string(value))
      json_object_set(json_object_get(run, "like"), name, value);
  for (size_t i = 0; (value = json_array_get(json_object_get(request, "where"), i)); i++)
    ok &= !json_array_append_new(
        json_object_get(run, "where"),
        where_parse(json_is_string(value) ? json_string_value(value) : "", error));
  char *kept = keep_path(studio, json_object_get(request, "kept"));
  if (kept) json_object_set_new(run, "kept", json_string(kept));
  g_free(kept);
  if (!ok) json_decref(run);
  return ok ? run : NULL;
}

static Answer draw_in(Studio *studio, PreviewWorker *worker, json_t *request, json_t *run) {
  if (!worker->pid &&
      !worker_start(studio, worker, json_is_true(json_object_get(request, "thumbnail"))))
    return answer_no_worker();
  json_decref(worker->run);
  worker->run = json_incref(run);
  json_t *view = json_object_get(request, "view"),
         *both = json_pack("{sO sO*}", "run", run, "view", view);
  char *line = json_dumps(both, 0);
  send_line(worker, line ? line : "{}");
  free(line);
  json_decref(both);
  unsigned long number = worker->latest;
  worker->is_busy = true;
  g_mutex_unlock(&studio->lock);
  Reply reply = {REPLY_FAILED, 0};
  Text bytes = {0};
  bool is_alive = ask(worker, &reply, &bytes), is_outdated = reply.outcome == REPLY_OUTDATED;
  g_mutex_lock(&studio->lock);
  worker->is_busy = false;
  bool is_latest = number == worker->latest && !studio->is_closing;
  Outcome outcome = is_alive && !is_outdated ? (Outcome)reply.outcome
                    : is_latest              ? REPLY_FAILED
                                             : REPLY_CANCELLED;
  if (is_outdated) worker_stop(worker);
  Answer answer = is_outdated && is_latest
                      ? draw_in(studio, worker, request, run)
                      : answer_with(studio, worker->pid ? worker : NULL, outcome,
                                    is_alive ? &bytes : NULL, json_object_get(view, "point"));
  array_free(&bytes);
  if (!is_alive || studio->is_closing) worker_stop(worker);
  return answer;
}

Answer route_picture(Studio *studio, json_t *request) {
  Error error;
  json_t *run = run_for(studio, request, &error);
  if (!run) return answer_error(400, error.text);
  PreviewWorker *worker = enter(studio, request);
  json_object_set_new(run, "version", json_integer(studio->version));
  Answer answer = claim(studio, worker, run)
                      ? draw_in(studio, worker, request, run)
                      : answer_with(studio, NULL, REPLY_CANCELLED, NULL, false);
  json_decref(run); // Under the lock, since the worker shares it.
  leave(studio, worker);
  return answer;
}

// With `keeps`, the worker stays, and so does what it can reuse.
Answer route_cancel(Studio *studio, json_t *request) {
  PreviewWorker *worker = enter(studio, request);
  if (claim(studio, worker, NULL) && !json_is_true(json_object_get(request, "keeps")))
    worker_stop(worker);
  leave(studio, worker);
  return answer_json(json_object());
}

void preview_workers_close(Studio *studio) {
  GHashTableIter all;
  PreviewWorker *worker = NULL;
  for (g_hash_table_iter_init(&all, studio->workers);
       g_hash_table_iter_next(&all, NULL, (void **)&worker);) {
    if (worker->is_busy)
      send_line(worker, "!");
    else
      worker_stop(worker);
  }
}
