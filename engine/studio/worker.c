#include "studio/worker.h"

#include <errno.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "os/process.h"
#include "os/system.h"
#include "studio/records.h"
#include "studio/studio.h"

static void close_files(const Worker *worker) {
  close(worker->socket);
  close(worker->printed);
  close(worker->said);
}

void worker_stop(Worker *worker) {
  if (!worker->pid) return;
  close_files(worker); // It ends when its socket does.
  waitpid(worker->pid, NULL, 0);
  worker->pid = 0;
}

void worker_send(const Worker *worker, const char *line) {
  send(worker->socket, line, strlen(line), MSG_NOSIGNAL);
  send(worker->socket, "\n", 1, MSG_NOSIGNAL);
}

bool worker_start(Worker *worker, const Studio *studio, bool is_spare) {
  int ends[2] = {-1, -1};
  worker->printed = os_anonymous_file();
  worker->said = os_anonymous_file();
  bool has_files = worker->printed >= 0 && worker->said >= 0 && os_socket_pair(ends);
  GPtrArray *words = g_ptr_array_new();
  const char *start[] = {os_own_program(), "preview", studio->job->script};
  for (size_t i = 0; i < COUNT_OF(start); i++) g_ptr_array_add(words, (char *)start[i]);
  g_ptr_array_extend(words, studio->limits, NULL, NULL);
  if (is_spare) g_ptr_array_add(words, "--spare");
  g_ptr_array_add(words, NULL);
  int descriptors[] = {ends[1], worker->printed, worker->said, studio->revisions.watch.notes[1]};
  if (has_files) worker->pid = process_spawn((char **)words->pdata, descriptors, PREVIEW_NOTES + 1);
  int code = errno;
  worker->socket = ends[0];
  close(ends[1]);
  g_ptr_array_unref(words);
  if (!worker->pid) close_files(worker);
  errno = code;
  return worker->pid;
}

static bool read_reply(const Worker *worker, Reply *reply, Text *bytes) {
  if (recv(worker->socket, reply, sizeof *reply, MSG_WAITALL) != sizeof *reply) return false;
  array_reserve(bytes, reply->size);
  bytes->count = reply->size;
  return !reply->size ||
         recv(worker->socket, bytes->at, reply->size, MSG_WAITALL) == (ssize_t)reply->size;
}

static void add_contents(json_t *result, const Text *bytes) {
  const char *png = bytes->count ? memchr(bytes->at, '\n', bytes->count) : NULL;
  if (!png++) return;
  size_t size = (size_t)(png - bytes->at);
  json_object_set_new(result, "info", json_loadb(bytes->at, size, 0, NULL));
  if (size == bytes->count) return;
  char *encoded = g_base64_encode((const guchar *)png, bytes->count - size);
  json_object_set_new(result, "png", json_string_nocheck(encoded));
  g_free(encoded);
}

json_t *worker_receive(const Worker *worker, Outcome *outcome, bool *is_alive) {
  static const char *const OUTCOMES[] = {"done",     "failed",   "cancelled", "coarse",
                                         "rejected", "unwanted", "outdated"};
  Reply reply = {0};
  Text bytes = {0};
  *is_alive = read_reply(worker, &reply, &bytes);
  *outcome = *is_alive ? (Outcome)reply.outcome : REPLY_FAILED;
  json_t *result =
      json_pack("{ss so so}", "outcome", OUTCOMES[*outcome], "problems", records_read(worker->said),
                "printed", records_read_printed(worker->printed));
  if (*is_alive) add_contents(result, &bytes);
  array_free(&bytes);
  return result;
}
