// From a page's settings to a command line, to show or to run.
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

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
  char *kept = keep_path(studio, json_object_get(request, "kept"));
  add_flag(words, "render", kept ? kept : studio->job->script);
  g_free(kept);
  add_flag(words, "--seed", text_in(request, "seed"));
  add_pairs(words, "--reseed", json_object_get(request, "reseeds"));
  add_pairs(words, "--set", json_object_get(request, "set"));
  add_flag(words, "--frames", text_in(request, "frame"));
  add_flag(words, "--dpi", text_in(request, "dpi"));
  add_flag(words, "--pixels", text_in(request, "pixels"));
  for (guint i = 0; i < studio->limits->len; i++)
    if (!g_str_has_prefix(studio->limits->pdata[i], "--proof") &&
        !g_str_has_prefix(studio->limits->pdata[i], "--intent"))
      g_ptr_array_add(words, g_strdup(studio->limits->pdata[i]));
  add_flag(words, "-o", output);
  return words;
}

// A seed that is a plain number speaks for itself. Anything more is told apart by a checksum.
static void add_variation(Text *name, json_t *request) {
  const char *seed = text_in(request, "seed"), *kept = text_in(request, "kept");
  if (kept) text_print(name, "-keep-%.*s", (int)strspn(kept, G_CSET_DIGITS), kept);
  if (seed || !kept) text_print(name, "-%.40s", seed ? seed : "1");
  if (text_in(request, "frame")) text_print(name, "-frame-%.9s", text_in(request, "frame"));
  json_t *set = json_object_get(request, "set"), *reseeds = json_object_get(request, "reseeds");
  bool is_plain = !seed || (strlen(seed) <= 40 && !seed[strspn(seed, G_CSET_DIGITS G_CSET_a_2_z)]);
  if (is_plain && !json_object_size(set) && !json_object_size(reseeds)) return;
  json_t *all = json_pack("[s? O? O?]", seed, set, reseeds);
  char *text = json_dumps(all, JSON_SORT_KEYS),
       *sum = g_compute_checksum_for_string(G_CHECKSUM_SHA256, text ? text : "", -1);
  text_print(name, "-%.8s", sum);
  g_free(sum);
  free(text);
  json_decref(all);
}

char *command_file_name(const Studio *studio, json_t *request) {
  const char *script = path_name(studio->job->script), *format = text_in(request, "format");
  Text text = {0};
  text_add(&text, script, strlen(script) - (g_str_has_suffix(script, ".lua") ? 4 : 0));
  add_variation(&text, request);
  char *name = g_strdup_printf("%s.%.4s", text.at, format ? format : "png");
  array_free(&text);
  g_strcanon(name, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "-_.", '_');
  if (*name == '-' || *name == '.') *name = '_';
  return name;
}

Answer route_command(Studio *studio, json_t *request) {
  char *name = command_file_name(studio, request);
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

bool command_run(Studio *studio, json_t *request, const char *output, bool embeds, int log,
                 const bool *is_cancelled) {
  GPtrArray *words = command_words(studio, request, output);
  g_ptr_array_insert(words, 0, g_strdup(os_own_program()));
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
    if (studio->is_closing || *is_cancelled) kill(pid, SIGTERM);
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
