#include "studio/commands.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include "os/process.h"
#include "os/system.h"
#include "studio/downloads.h"
#include "studio/keeps.h"
#include "studio/records.h"
#include "studio/studio.h"
#include "studio/variation.h"

json_t *command_limits(const Studio *studio) {
  json_t *limits = json_array();
  for (guint i = 0; i < studio->limits->len; i++) {
    const char *flag = studio->limits->pdata[i];
    if (!g_str_has_prefix(flag, "--proof") && !g_str_has_prefix(flag, "--intent"))
      json_array_append_new(limits, json_string_nocheck(flag));
  }
  return limits;
}

static void add_if_cmyk(json_t *profiles, const char *path) {
  char head[20] = "";
  int file = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? open(path, O_RDONLY | O_CLOEXEC) : -1;
  if (file >= 0 && read(file, head, sizeof head) == sizeof head &&
      !memcmp(head + 12, "prtrCMYK", 8))
    json_array_append_new(profiles, json_string(path));
  if (file >= 0) close(file);
}

static void find_profiles(json_t *profiles, const char *folder, int depth) {
  GDir *listing = g_dir_open(folder, 0, NULL);
  for (const char *name; listing && (name = g_dir_read_name(listing));) {
    char *path = g_build_filename(folder, name, NULL);
    if (!strcasecmp(path_extension(name), "icc") || !strcasecmp(path_extension(name), "icm"))
      add_if_cmyk(profiles, path);
    else if (depth)
      find_profiles(profiles, path, depth - 1);
    g_free(path);
  }
  if (listing) g_dir_close(listing);
}

json_t *command_profiles(const Studio *studio) {
  json_t *profiles = json_array();
  char *own = g_build_filename(g_get_user_data_dir(), "icc", NULL);
  if (studio->job->printing.proof) add_if_cmyk(profiles, studio->job->printing.proof);
  find_profiles(profiles, studio->folder, 0);
  find_profiles(profiles, own, 1);
  find_profiles(profiles, "/usr/share/color/icc", 1);
  g_free(own);
  return profiles;
}

// A page may give no flag that names a file, but for one of the profiles that it was offered.
static bool may_give(const Studio *studio, const char *flag) {
  static const char *const FLAGS[] = {"--dpi",     "--pixels",  "--frames",  "--paper",
                                      "--marks",   "--black",   "--intent",  "--depth",
                                      "--quality", "--plates",  "--plot",    "--hatch",
                                      "--tile",    "--overlap", "--edition", NULL};
  char *name = g_strndup(flag, strcspn(flag, "="));
  bool may = g_strv_contains(FLAGS, name);
  json_t *profiles = g_str_has_prefix(flag, "--profile=") ? command_profiles(studio) : NULL;
  for (size_t i = 0; i < json_array_size(profiles); i++)
    may |= !strcmp(json_string_value(json_array_get(profiles, i)), flag + strlen(name) + 1);
  json_decref(profiles);
  g_free(name);
  return may;
}

static bool add_words(GPtrArray *words, const Studio *studio, const Rendering *rendering,
                      Error *error) {
  const json_t *render = rendering->render, *variation = json_object_get(render, "variation");
  char *kept = keep_path(studio, variation ? json_object_get(variation, "kept")
                                           : json_object_get(render, "keep"));
  const char *start[] = {os_own_program(), "render", kept ? kept : studio->job->script,
                         "--progress", "--records"};
  for (size_t i = 0; i < COUNT_OF(start); i++) g_ptr_array_add(words, g_strdup(start[i]));
  g_free(kept);
  if (variation) g_ptr_array_add(words, g_strdup("--variation"));
  if (rendering->embeds) g_ptr_array_add(words, g_strdup("--embed"));
  json_t *limits = command_limits(studio), *flag = NULL;
  for (size_t i = 0; (flag = json_array_get(limits, i)); i++)
    g_ptr_array_add(words, g_strdup(json_string_value(flag)));
  json_decref(limits);
  for (size_t i = 0; (flag = json_array_get(json_object_get(render, "flags"), i)); i++) {
    const char *word = json_is_string(flag) ? json_string_value(flag) : "";
    if (!may_give(studio, word)) return fail(error, "the studio cannot export with '%s'", word);
    g_ptr_array_add(words, g_strdup(word));
  }
  if (!download_name_is_safe(text_in(render, "output")))
    return fail(error, "an export needs a plain name");
  // The folder's own name might hold braces, which an output's name would take for a placeholder.
  GString *output = g_string_new(rendering->folder);
  g_string_replace(output, "{", "{{", 0);
  g_string_append_printf(output, "/%s", text_in(render, "output"));
  g_ptr_array_add(words, g_strdup("-o"));
  g_ptr_array_add(words, g_string_free(output, false));
  g_ptr_array_add(words, NULL);
  return true;
}

// What --variation reads from standard input.
static bool write_variation(const Studio *studio, const Rendering *rendering, int file,
                            Error *error) {
  json_t *variation = json_object_get(rendering->render, "variation");
  if (!variation) return true;
  json_t *settings = variation_settings(studio, variation, error);
  if (!settings) return false;
  json_t *both = json_pack("{so sO}", "settings", settings, "files", rendering->files);
  char *text = json_dumps(both, 0);
  bool ok = (text && outfile_write(&(OutFile){.descriptor = file}, text, strlen(text))) ||
            fail(error, "there is no room to hand over the script's files; free some memory");
  free(text);
  json_decref(both);
  return ok;
}

// Returns how the process ended, as waitpid gives it.
static int await_command(int pid, const Rendering *rendering, int log) {
  int ending = 0;
  for (int turn = 0; !waitpid(pid, &ending, WNOHANG); turn++) {
    json_t *records = turn % 10 ? NULL : records_read(log);
    double share = json_number_value(json_object_get(records_last(records, "progress"), "done"));
    if (records && !rendering->goes_on(rendering->context, share)) kill(pid, SIGTERM);
    json_decref(records);
    poll(NULL, 0, WATCH_PERIOD_MS);
  }
  return ending;
}

static bool run_words(GPtrArray *words, const Rendering *rendering, int input, Error *error) {
  int log = os_anonymous_file(), nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC), ending = 1;
  bool is_started = true;
  // Ctrl-C reaches the command too, though a keep is still to be finished.
  for (bool again = true; again && is_started && rendering->goes_on(rendering->context, 0);) {
    lseek(input, 0, SEEK_SET);
    int pid = process_spawn((char **)words->pdata, (int[]){input, nowhere, log}, 3);
    if ((is_started = pid)) ending = await_command(pid, rendering, log);
    again = WIFSIGNALED(ending) && (WTERMSIG(ending) == SIGINT || WTERMSIG(ending) == SIGHUP) &&
            is_started;
  }
  if (!is_started)
    fail(error, "cannot start a worker: %s; close some programs, and try again", strerror(errno));
  json_t *records = records_read(log), *said = records_messages(records, "error");
  if (is_started && ending)
    fail(error, "%s", json_string_length(said) ? json_string_value(said) : "it was stopped");
  json_decref(said);
  json_decref(records);
  close(nowhere);
  close(log);
  return !ending;
}

bool command_run(Studio *studio, const Rendering *rendering, Error *error) {
  GPtrArray *words = g_ptr_array_new_with_free_func(g_free);
  int input = os_anonymous_file();
  bool ok = add_words(words, studio, rendering, error) &&
            write_variation(studio, rendering, input, error) &&
            run_words(words, rendering, input, error);
  close(input);
  g_ptr_array_unref(words);
  return ok;
}
