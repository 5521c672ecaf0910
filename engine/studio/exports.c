// From a page's settings to a command line, to show or to run.
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include "job/names.h"
#include "os/process.h"
#include "os/system.h"
#include "studio/records.h"
#include "studio/studio.h"

static void add_flag(GPtrArray *words, const char *flag, const char *value) {
  if (!value) return;
  g_ptr_array_add(words, g_strdup(flag));
  g_ptr_array_add(words, g_strdup(value));
}

static void add_pairs(GPtrArray *words, const char *flag, json_t *table) {
  const char *name = NULL;
  json_t *value = NULL;
  json_object_foreach(table, name, value) {
    char *pair =
        json_is_string(value) ? g_strconcat(name, "=", json_string_value(value), NULL) : NULL;
    add_flag(words, flag, pair);
    g_free(pair);
  }
}

static const char *text_in(const json_t *request, const char *name) {
  return json_string_value(json_object_get(request, name));
}

// The words after the program's name.
static GPtrArray *command_words(const Studio *studio, json_t *request, const char *output) {
  GPtrArray *words = g_ptr_array_new_with_free_func(g_free);
  add_flag(words, "render", studio->job->script);
  add_flag(words, "--seed", text_in(request, "seed"));
  add_pairs(words, "--reseed", json_object_get(request, "reseeds"));
  add_pairs(words, "--set", json_object_get(request, "set"));
  add_flag(words, "--frames", text_in(request, "frame"));
  add_flag(words, "--dpi", text_in(request, "dpi"));
  add_flag(words, "--pixels", text_in(request, "pixels"));
  for (guint i = 0; i < studio->limits->len; i++)
    if (!g_str_has_prefix(studio->limits->pdata[i], "--proof"))
      g_ptr_array_add(words, g_strdup(studio->limits->pdata[i]));
  add_flag(words, "-o", output);
  return words;
}

// Such as "poster-7.png".
static char *export_name(const Studio *studio, const json_t *request) {
  const char *script = path_name(studio->job->script), *format = text_in(request, "format"),
             *seed = text_in(request, "seed");
  char *plain = g_strndup(script, strlen(script) - (g_str_has_suffix(script, ".lua") ? 4 : 0));
  char *name = g_strdup_printf("%s-%.40s.%.4s", plain, seed ? seed : "1", format ? format : "png");
  g_free(plain);
  g_strcanon(name, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "-_.", '_');
  if (*name == '-' || *name == '.') *name = '_';
  return name;
}

Answer route_command(Studio *studio, json_t *request) {
  char *name = export_name(studio, request);
  GPtrArray *words = command_words(studio, request, name);
  Text line = {0};
  text_print(&line, "craze");
  for (guint i = 0; i < words->len; i++) {
    const char *word = words->pdata[i];
    char *quoted = *word && !word[strspn(word, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "-_./=,+")]
                       ? g_strdup(word)
                       : g_shell_quote(word);
    text_print(&line, " %s", quoted);
    g_free(quoted);
  }
  char *valid = g_utf8_make_valid(line.at, -1);
  Answer answer = answer_json(json_pack("{ss ss}", "command", valid, "name", name));
  g_free(valid);
  array_free(&line);
  g_ptr_array_unref(words);
  g_free(name);
  return answer;
}

bool studio_render(Studio *studio, json_t *request, const char *output, bool embeds, int log) {
  GPtrArray *words = command_words(studio, request, output);
  g_ptr_array_insert(words, 0, g_strdup(OS_OWN_PROGRAM));
  g_ptr_array_add(words, g_strdup(embeds ? "--embed" : "--progress"));
  g_ptr_array_add(words, g_strdup("--records"));
  g_ptr_array_add(words, NULL);
  int nowhere = open("/dev/null", O_RDWR | O_CLOEXEC), ending = 1;
  int pid = process_spawn((char **)words->pdata, (int[]){nowhere, nowhere, log}, 3);
  if (!pid) dprintf(log, "cannot start a worker: %s\n", strerror(errno));
  close(nowhere);
  g_ptr_array_unref(words);
  while (pid && !waitpid(pid, &ending, WNOHANG)) {
    g_mutex_lock(&studio->lock);
    if (studio->is_closing || (!embeds && studio->export_log != log)) kill(pid, SIGTERM);
    g_mutex_unlock(&studio->lock);
    poll(NULL, 0, WATCH_PERIOD_MS);
  }
  return ending == 0;
}

Answer answer_no_worker(void) {
  Error error;
  fail(&error, "cannot start a worker: %s; close some programs or tabs, and try again",
       strerror(errno));
  return answer_error(503, error.text);
}

Answer answer_failure(int log) {
  json_t *records = records_read(log), *said = records_messages(records, NULL);
  Answer answer = answer_error(422, json_string_value(said));
  json_decref(said);
  json_decref(records);
  return answer;
}

// Only the latest export goes on.
static void set_export_log(Studio *studio, int log, int replaced) {
  g_mutex_lock(&studio->lock);
  if (replaced < 0 || studio->export_log == replaced) studio->export_log = log;
  g_mutex_unlock(&studio->lock);
}

Answer route_export(Studio *studio, json_t *request) {
  int log = os_anonymous_file();
  if (log < 0) return answer_no_worker();
  char *folder = g_dir_make_tmp("craze-XXXXXX", NULL);
  if (!folder) close(log);
  if (!folder) return answer_error(500, "cannot make a temporary folder for the export");
  char *name = export_name(studio, request), *path = g_build_filename(folder, name, NULL);
  set_export_log(studio, log, -1);
  int file =
      studio_render(studio, request, path, false, log) ? open(path, O_RDONLY | O_CLOEXEC) : -1;
  set_export_log(studio, -1, log);
  Answer answer = file < 0 ? answer_failure(log) : answer_file(file, "application/octet-stream");
  close(log);
  unlink(path);
  rmdir(folder);
  g_free(path);
  g_free(name);
  g_free(folder);
  return answer;
}

Answer route_progress(Studio *studio, json_t *request) {
  g_mutex_lock(&studio->lock);
  if (json_is_true(json_object_get(request, "stop"))) studio->export_log = -1;
  json_t *records = records_read(studio->export_log);
  g_mutex_unlock(&studio->lock);
  double done = json_number_value(json_object_get(records_last(records, "progress"), "done"));
  json_decref(records);
  return answer_json(json_pack("{si}", "percent", (int)(100 * done)));
}
