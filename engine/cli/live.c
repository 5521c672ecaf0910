#include "cli/command.h"
#include "studio/preview.h"
#include "studio/studio.h"

static bool exists(const char *path) {
  return g_file_test(path, G_FILE_TEST_EXISTS);
}

static int run(Arguments *arguments) {
  Job *job = &arguments->job;
  Error error;
  Text source = {0};
  bool has_settings = job->seeds || arguments->like ||
                      json_object_size(json_object_get(job->settings, "set")) ||
                      json_object_size(json_object_get(job->settings, "reseeds"));
  if (format_of_file(job->script)) {
    fail(&error, "%s is a picture; open its script with: craze live SCRIPT --like %s", job->script,
         job->script);
    return complain(&error, STATUS_USAGE);
  }
  if (!printing_prepare(&job->printing, NULL, 0, &error)) return complain(&error, STATUS_USAGE);
  if (!arguments_recall(arguments, "1", &error)) return complain(&error, STATUS_FAILED);
  // `craze new art` writes art.lua, so that is what `craze live art` means.
  bool lacks_ending = !exists(job->script) && !g_str_has_suffix(job->script, ".lua");
  text_print(&arguments->recalled_script, "%s%s%s", *job->script == '-' ? "./" : "", job->script,
             lacks_ending ? ".lua" : "");
  bool is_new = *path_name(job->script) && !exists(arguments->recalled_script.at);
  if (*path_name(job->script)) job->script = arguments->recalled_script.at;
  if (is_new)
    fprintf(stderr, "craze: %s does not exist yet, so the page offers pieces to start from\n",
            job->script);
  else if (!text_read_file(job->script, TEXT_FILE_MAX_BYTES, &source, &error))
    return complain(&error, STATUS_FAILED);
  array_free(&source);
  return studio_run(job, arguments->limits, arguments->port, !arguments->opens_no_browser,
                    has_settings);
}

const Command LIVE_COMMAND = {"live",
                              "SCRIPT",
                              "Open the studio: an editor, and the picture as you type",
                              "  craze live art.lua\n"
                              "  craze live art.lua --like art.png --port 8000 --no-open\n",
                              FLAGS_SETTINGS | FLAGS_LIMITS | FLAGS_LIVE | FLAGS_PROOF,
                              run};

static int run_preview(Arguments *arguments) {
  return preview_serve(&arguments->job);
}

const Command PREVIEW_COMMAND = {
    "preview", "SCRIPT", NULL, "", FLAGS_LIMITS | FLAGS_PROOF | FLAGS_WORKER, run_preview};
