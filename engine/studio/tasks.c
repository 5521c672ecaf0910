#include <fcntl.h>
#include <unistd.h>

#include "base/progress.h"
#include "studio/commands.h"
#include "studio/downloads.h"
#include "studio/keeps.h"
#include "studio/studio.h"

// How long a studio that is closing waits for its keeps, in seconds.
static const double LAST_KEEPS = 10;

typedef enum { TASK_WAITING, TASK_RUNNING, TASK_DONE, TASK_FAILED } TaskState;

typedef struct {
  Studio *studio;
  json_int_t id;
  bool is_keep, is_dismissed;
  json_t *order;
  json_t *files; // Of its revision.
  TaskState state;
  size_t done; // Of its renders.
  int percent;
  char *folder, *path; // Of an export, and of the one file there that is its download.
  char *said;          // Why it failed, or where the keep is.
} Task;

static void free_task(gpointer block) {
  Task *task = block;
  download_remove(task->folder);
  json_decref(task->order);
  json_decref(task->files);
  g_free(task->folder);
  g_free(task->path);
  g_free(task->said);
  g_free(task);
}

// Also lets go of those that have been dismissed and have ended. It needs the lock.
static void announce(Studio *studio) {
  static const char *const STATES[] = {"waiting", "running", "done", "failed"};
  GPtrArray *all = studio->tasks.all;
  json_t *list = json_array();
  for (guint i = all->len; i-- > 0;) {
    const Task *task = all->pdata[i];
    if (!task->is_dismissed)
      json_array_insert_new(
          list, 0,
          json_pack("{sI ss? sb ss? ss si ss*}", "id", task->id, "page",
                    text_in(task->order, "page"), "isKeep", task->is_keep, "name",
                    task->path ? path_name(task->path) : text_in(task->order, "name"), "state",
                    STATES[task->state], "percent", task->percent, "said", task->said));
    else if (task->state >= TASK_DONE)
      g_ptr_array_remove_index(all, i);
  }
  board_put(studio, "tasks", list);
}

static bool goes_on(void *context, double share) {
  Task *task = context;
  Studio *studio = task->studio;
  double count = (double)json_array_size(json_object_get(task->order, "renders"));
  int percent = (int)(100 * ((double)task->done + share) / count);
  g_mutex_lock(&studio->lock);
  if (percent != task->percent || task->state != TASK_RUNNING) {
    task->percent = percent;
    task->state = TASK_RUNNING;
    announce(studio);
  }
  bool is_wanted = !task->is_dismissed &&
                   (!studio->is_closing ||
                    (task->is_keep && clock_seconds() < studio->tasks.closed_at + LAST_KEEPS));
  g_mutex_unlock(&studio->lock);
  return is_wanted;
}

static bool render_all(Task *task, const char *folder, Error *error) {
  json_t *render = NULL;
  for (; (render = json_array_get(json_object_get(task->order, "renders"), task->done));
       task->done++)
    if (!command_run(task->studio,
                     &(Rendering){render, task->files, folder, task->is_keep, goes_on, task},
                     error))
      return false;
  return true;
}

static void run_task(gpointer block, gpointer context) {
  Studio *studio = context;
  Task *task = block;
  Error error = {0};
  char *path = NULL, *kept = NULL,
       *folder = task->is_keep ? keep_draft_folder(studio, &error) : download_folder(&error);
  if (folder && render_all(task, folder, &error))
    path = download_pack(folder, text_in(task->order, "name"), &error);
  if (path && task->is_keep) {
    kept = keep_file_away(studio, path, &error);
    g_clear_pointer(&path, g_free);
  }
  if (!path) {
    download_remove(folder);
    g_clear_pointer(&folder, g_free);
  }
  g_mutex_lock(&studio->lock);
  task->folder = folder;
  task->path = path;
  task->state = path || kept ? TASK_DONE : TASK_FAILED;
  task->said = path || kept ? kept : g_utf8_make_valid(error.text, -1);
  json_decref(g_steal_pointer(&task->files));
  announce(studio);
  g_mutex_unlock(&studio->lock);
}

// What the editor showed at the press may still have been on its way to the disk.
static json_t *with_typed(const Studio *studio, json_t *files, json_t *texts) {
  json_t *all = json_copy(files), *text = NULL;
  const char *name = NULL;
  json_object_foreach(texts, name, text) {
    Text bytes = {0};
    text_add(&bytes, json_string_value(text), json_string_length(text));
    char *path = source_path(studio, name);
    if (path) json_object_set_new_nocheck(all, path, bind_to_base64(&bytes));
    g_free(path);
    array_free(&bytes);
  }
  return all;
}

static Answer enqueue(Studio *studio, json_t *order, bool is_keep) {
  if (!json_array_size(json_object_get(order, "renders")) || !text_in(order, "name"))
    return answer_error(400, "expected a name and a list of renders");
  g_mutex_lock(&studio->lock);
  json_t *files =
      revision_files(&studio->revisions, json_integer_value(json_object_get(order, "revision")));
  bool is_taken = files && !studio->is_closing;
  if (is_taken) {
    Task *task = g_new0(Task, 1);
    *task = (Task){.studio = studio,
                   .id = ++studio->tasks.last_id,
                   .is_keep = is_keep,
                   .order = json_deep_copy(order),
                   .files = with_typed(studio, files, json_object_get(order, "typed"))};
    g_ptr_array_add(studio->tasks.all, task);
    g_thread_pool_push(is_keep ? studio->tasks.keeper : studio->tasks.exporter, task, NULL);
    announce(studio);
  }
  g_mutex_unlock(&studio->lock);
  return is_taken ? answer_json(json_object())
         : files
             ? answer_error(503, "Nothing was saved: the studio is closing.")
             : answer_error(
                   409, "Nothing was saved: the script has changed many times since. Try again.");
}

Answer route_keep(Studio *studio, json_t *request) {
  return enqueue(studio, request, true);
}

Answer route_export(Studio *studio, json_t *request) {
  return enqueue(studio, request, false);
}

static Task *find(const Studio *studio, json_int_t id) {
  for (guint i = 0; i < studio->tasks.all->len; i++)
    if (((Task *)studio->tasks.all->pdata[i])->id == id) return studio->tasks.all->pdata[i];
  return NULL;
}

Answer route_dismiss(Studio *studio, json_t *request) {
  g_mutex_lock(&studio->lock);
  Task *task = find(studio, json_integer_value(json_object_get(request, "id")));
  if (task) task->is_dismissed = true;
  announce(studio);
  g_mutex_unlock(&studio->lock);
  return answer_json(json_object());
}

Answer route_exported(Studio *studio, json_t *request) {
  g_mutex_lock(&studio->lock);
  const Task *task = request ? find(studio, strtol(json_string_value(request), NULL, 10)) : NULL;
  int file = task && task->path ? open(task->path, O_RDONLY | O_CLOEXEC) : -1;
  g_mutex_unlock(&studio->lock);
  return file < 0 ? answer_error(404, "that export is no longer there")
                  : answer_file(file, "application/octet-stream");
}

void tasks_open(Studio *studio) {
  studio->tasks = (Tasks){.all = g_ptr_array_new_with_free_func(free_task),
                          .keeper = g_thread_pool_new(run_task, studio, 1, false, NULL),
                          .exporter = g_thread_pool_new(run_task, studio, 1, false, NULL)};
  announce(studio);
}

void tasks_close(Studio *studio) {
  g_thread_pool_free(studio->tasks.exporter, false, true);
  g_thread_pool_free(studio->tasks.keeper, false, true);
  g_ptr_array_unref(studio->tasks.all);
}
