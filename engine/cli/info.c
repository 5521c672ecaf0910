#include <glib.h>

#include "base/progress.h"
#include "cli/command.h"
#include "job/recipe.h"
#include "os/process.h"

// A string is shown bare unless that could hide or fake something on a terminal.
static void print_value(const json_t *value) {
  const char *text = json_string_value(value);
  for (const char *at = text; at && *at; at++)
    if ((unsigned char)*at < ' ' || *at == '\x7f' || *at == '\xc2') text = NULL;
  Text json = {0};
  if (!text) recipe_print(value, false, &json);
  fputs(text ? text : json.at, stdout);
  array_free(&json);
}

static void print_entry(const char *name, json_t *value) {
  if (!value || (json_is_object(value) && !json_object_size(value)) ||
      (json_is_array(value) && !json_array_size(value)))
    return;
  printf("%-10s ", name);
  const char *separator = "";
  const char *key = NULL;
  json_t *member = NULL;
  json_object_foreach(value, key, member) {
    json_t *label = json_string(key);
    fputs(separator, stdout);
    print_value(label);
    json_decref(label);
    fputs(" = ", stdout);
    print_value(member);
    separator = "\n           ";
  }
  for (size_t i = 0; i < json_array_size(value); i++) {
    if (i) fputs(", ", stdout);
    print_value(json_array_get(value, i));
  }
  if (!json_is_object(value) && !json_is_array(value)) print_value(value);
  putchar('\n');
}

static void report(json_t *info, bool as_json) {
  static const char *const SHOWN[] = {"seed",  "reseeds", "params",    "traits", "edition",
                                      "paper", "streams", "animation", "moment", "files",
                                      "fonts", "digest",  "version",   "format"};
  Text text = {0};
  recipe_print(info, true, &text);
  json_t *sorted = json_loads(text.at, 0, NULL);
  const json_t *size = json_object_get(info, "size");
  if (as_json) {
    puts(text.at);
  } else {
    print_entry("script", json_object_get(json_object_get(info, "script"), "name"));
    print_entry("sha256", json_object_get(json_object_get(info, "script"), "sha256"));
    if (size)
      printf("%-10s %g x %g %s\n", "size", json_number_value(json_object_get(size, "width")),
             json_number_value(json_object_get(size, "height")),
             g_strcmp0(json_string_value(json_object_get(size, "unit")), "px") ? "mm" : "px");
    for (size_t i = 0; i < COUNT_OF(SHOWN); i++)
      print_entry(SHOWN[i], json_object_get(sorted, SHOWN[i]));
    if (json_object_get(info, "embedded")) printf("%-10s the script and its files\n", "embedded");
  }
  json_decref(sorted);
  json_decref(info);
  array_free(&text);
}

static int describe_script(const Job *job, Script *script, Error *error) {
  int status = script_finish(script, job->last_frame, job->time, error);
  progress_make_way(stdout);
  if (status == STATUS_OK) report(recipe_describe(script, job->settings), job->prints_to_stderr);
  return status;
}

static int describe_picture(void *context) {
  const Arguments *arguments = context;
  process_limit_memory(arguments->job.memory);
  Error error;
  json_t *recipe = recipe_read(arguments->job.script, &error);
  if (!recipe) return complain(&error, STATUS_FAILED);
  report(recipe, arguments->json);
  return STATUS_OK;
}

static int describe_seeds(void *context) {
  Arguments *arguments = context;
  Error error;
  arguments->job.prints_to_stderr = arguments->json; // Standard output must hold only the JSON.
  if (!arguments_recall(arguments, "1", &error)) return complain(&error, STATUS_FAILED);
  return job_run(&arguments->job, &(Batching){.action = describe_script});
}

static int run(Arguments *arguments) {
  return process_run(format_of_file(arguments->job.script) ? describe_picture : describe_seeds,
                     arguments);
}

const Command INFO_COMMAND = {"info",
                              "FILE",
                              "Describe a script, or show the recipe inside a picture",
                              "  craze info art.lua --seed 7\n"
                              "  craze info art.png --json\n",
                              FLAGS_SCRIPT | FLAGS_REPORT,
                              run};
