// The queue of exports. They run one at a time, whichever page asked, and each file stays in a
// temporary folder until it is dismissed or the studio ends.
#include <fcntl.h>
#include <unistd.h>

#include "os/system.h"
#include "studio/records.h"
#include "studio/studio.h"

typedef enum { EXPORT_WAITING, EXPORT_RUNNING, EXPORT_DONE, EXPORT_FAILED } ExportState;

// Its id is its place in the studio's list.
typedef struct {
  json_t *request;
  char *name, *path; // The path lies in a folder of its own.
  char *said;        // Of a failure.
  ExportState state;
  bool is_dismissed;
  int log; // While it runs.
} Export;

static void remove_file(Export *export) {
  if (!export->path) return;
  unlink(export->path);
  *strrchr(export->path, '/') = '\0';
  rmdir(export->path);
  g_clear_pointer(&export->path, g_free);
}

static void free_export(gpointer block) {
  Export *export = block;
  remove_file(export);
  json_decref(export->request);
  g_free(export->name);
  g_free(export->said);
  g_free(export);
}

static void run_export(gpointer task, gpointer context) {
  Studio *studio = context;
  Export *export = task;
  int log = os_anonymous_file();
  char *folder = g_dir_make_tmp("craze-XXXXXX", NULL);
  g_mutex_lock(&studio->lock);
  export->path = folder ? g_build_filename(folder, export->name, NULL) : NULL;
  export->state = EXPORT_RUNNING;
  export->log = log;
  bool is_wanted = !export->is_dismissed && !studio->is_closing;
  g_mutex_unlock(&studio->lock);
  bool ok = is_wanted && folder && log >= 0 &&
            command_run(studio, export->request, export->path, false, log, &export->is_dismissed);
  json_t *records = records_read(log), *said = records_messages(records, NULL);
  g_mutex_lock(&studio->lock);
  export->state = ok ? EXPORT_DONE : EXPORT_FAILED;
  export->said = g_strdup(folder && log >= 0 ? json_string_value(said)
                                             : "cannot make a temporary file for the export");
  if (!ok || export->is_dismissed) remove_file(export);
  close(log);
  g_mutex_unlock(&studio->lock);
  studio_announce_lists(studio);
  json_decref(said);
  json_decref(records);
  g_free(folder);
}

void exports_open(Studio *studio) {
  studio->exports = g_ptr_array_new_with_free_func(free_export);
  studio->exporter = g_thread_pool_new(run_export, studio, 1, false, NULL);
}

void exports_close(Studio *studio) {
  g_thread_pool_free(studio->exporter, false, true);
  g_ptr_array_unref(studio->exports);
}

static guint enqueue(Studio *studio, json_t *request) {
  Export *export = g_new0(Export, 1);
  *export =
      (Export){.request = json_deep_copy(request), .name = command_file_name(studio, request)};
  g_mutex_lock(&studio->lock);
  guint id = studio->exports->len;
  g_ptr_array_add(studio->exports, export);
  g_mutex_unlock(&studio->lock);
  g_thread_pool_push(studio->exporter, export, NULL);
  studio_announce_lists(studio);
  return id;
}

// These three need the lock.
static Export *find(const Studio *studio, json_int_t id) {
  return id >= 0 && id < studio->exports->len ? studio->exports->pdata[id] : NULL;
}

static int percent_of(const Export *export) {
  json_t *records = records_read(export->state == EXPORT_RUNNING ? export->log : -1);
  double done = json_number_value(json_object_get(records_last(records, "progress"), "done"));
  json_decref(records);
  return (int)(100 * done);
}

static void dismiss(Export *export) {
  export->is_dismissed = true;
  if (export->state >= EXPORT_DONE) remove_file(export);
}

Answer route_queue(Studio *studio, json_t *request) {
  return answer_json(json_pack("{si}", "id", (int)enqueue(studio, request)));
}

Answer route_exports(Studio *studio, json_t *request) {
  (void)request;
  static const char *const STATES[] = {"waiting", "running", "done", "failed"};
  json_t *list = json_array();
  g_mutex_lock(&studio->lock);
  for (guint id = 0; id < studio->exports->len; id++) {
    const Export *export = find(studio, id);
    if (!export->is_dismissed)
      json_array_append_new(list, json_pack("{si ss ss si ss*}", "id", (int)id, "name",
                                            export->name, "state", STATES[export->state], "percent",
                                            percent_of(export), "said", export->said));
  }
  g_mutex_unlock(&studio->lock);
  return answer_json(list);
}

Answer route_dismiss(Studio *studio, json_t *request) {
  g_mutex_lock(&studio->lock);
  Export *export = find(studio, json_integer_value(json_object_get(request, "id")));
  if (export) dismiss(export);
  g_mutex_unlock(&studio->lock);
  studio_announce_lists(studio);
  return answer_json(json_object());
}

static Answer answer_export(const Export *export) {
  int file = export && export->state == EXPORT_DONE && export->path
                 ? open(export->path, O_RDONLY | O_CLOEXEC)
                 : -1;
  if (file >= 0) return answer_file(file, "application/octet-stream");
  return export && export->said ? answer_error(422, export->said)
                                : answer_error(404, "there is no such export");
}

Answer route_exported(Studio *studio, json_t *id) {
  g_mutex_lock(&studio->lock);
  Answer answer = answer_export(
      json_is_string(id) ? find(studio, strtol(json_string_value(id), NULL, 10)) : NULL);
  g_mutex_unlock(&studio->lock);
  return answer;
}

// Waits for its turn, and answers with the file.
Answer route_export(Studio *studio, json_t *request) {
  guint id = enqueue(studio, request);
  g_mutex_lock(&studio->lock);
  Export *export = find(studio, id);
  while (export->state < EXPORT_DONE) g_cond_wait(&studio->changed, &studio->lock);
  Answer answer = answer_export(export);
  dismiss(export);
  g_mutex_unlock(&studio->lock);
  return answer;
}

// Of the export that is running, which `stop` cancels.
Answer route_progress(Studio *studio, json_t *request) {
  int percent = 0;
  g_mutex_lock(&studio->lock);
  for (guint id = 0; id < studio->exports->len; id++) {
    Export *export = find(studio, id);
    if (export->state != EXPORT_RUNNING) continue;
    percent = percent_of(export);
    if (json_is_true(json_object_get(request, "stop"))) dismiss(export);
  }
  g_mutex_unlock(&studio->lock);
  return answer_json(json_pack("{si}", "percent", percent));
}
