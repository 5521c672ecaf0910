// A whole command line: its operand, the flags that exclude each other, and what a picture recalls.
#include "cli/flags.h"
#include "job/manifest.h"
#include "job/recall.h"
#include "job/seeds.h"

bool arguments_parse(const Command *command, char **words, Arguments *arguments, Error *error) {
  *arguments = (Arguments){.port = -1,
                           .limits = g_ptr_array_new_with_free_func(g_free),
                           .job = {.parts = 1,
                                   .settings = json_pack("{s{} s{} s{}}", "set", "reseeds", "like"),
                                   .allowed = json_array(),
                                   .timeout = 120,
                                   .memory = (size_t)4096 << 20,
                                   .time = NAN,
                                   .printing = {.crop = BOX_EMPTY, .overlap = NAN, .hatch = NAN},
                                   .resolution = {.samples = 3}}};
  Job *job = &arguments->job;
  for (bool flags_ended = false; *words; words++) {
    if (!flags_ended && !strcmp(*words, "--")) {
      flags_ended = true;
    } else if (!flags_ended && (*words)[0] == '-' && (*words)[1]) {
      if (!flags_take(command, &words, arguments, error)) return false;
    } else if (job->script) {
      return fail(error,
                  "craze %s takes one file, and got both '%s' and '%s'; see: craze %s --help",
                  command->name, job->script, *words, command->name);
    } else {
      job->script = *words;
    }
  }
  if (!job->script && *command->operands != '[')
    return fail(error, "something is missing: craze %s %s", command->name, command->operands);
  if (job->resolution.dpi > 0 && job->resolution.pixels)
    return fail(error, "give --dpi or --pixels, not both");
  if (arguments->steps && !arguments->sweep) return fail(error, "--steps goes with --sweep");
  if (job->is_distinct && !job->take)
    return fail(error, "--distinct goes with --take, which says how many to choose");
  if (json_object_get(job->settings, "edition") && (json_array_size(job->seeds) > 1 || job->take))
    return fail(error, "--edition numbers one picture; several seeds are numbered by their order");
  if (job->first_frame && !isnan(job->time))
    return fail(error, "give --time or --frames, not both");
  return true;
}

// The `settings` replace all others, a picture's too, and the `files` are the script's overlay.
static bool read_variation(Job *job, Error *error) {
  json_t *variation = json_loadf(stdin, 0, NULL),
         *settings = json_object_get(variation, "settings");
  json_t *seeds = json_pack("[O]", json_object_get(settings, "seed"));
  if (seeds) {
    SWAP(seeds, job->seeds);
    json_decref(seeds);
    json_object_update(job->settings, settings);
    json_object_del(job->recalled, "digest");
    job->overlay = json_incref(json_object_get(variation, "files"));
  }
  bool ok = json_object_get(settings, "seed") || fail(error, "--variation is for the studio alone");
  json_decref(variation);
  return ok;
}

bool arguments_recall(Arguments *arguments, const char *seeds, Error *error) {
  Job *job = &arguments->job;
  const char *inputs[] = {job->script, arguments->like, job->printing.profile, job->printing.proof};
  for (size_t i = 0; i < COUNT_OF(inputs); i++)
    if (inputs[i]) manifest_note_input(&job->inputs, inputs[i]);
  if (arguments->like && !recall_settings(job, arguments->like, error)) return false;
  if (format_of_file(job->script) && !recall_artwork(job, &arguments->recalled_script, error))
    return false;
  if (!job->seeds) job->seeds = seeds_parse(seeds, error);
  return !arguments->reads_variation || read_variation(job, error);
}

void arguments_free(Arguments *arguments) {
  g_ptr_array_unref(arguments->limits);
  printing_free(&arguments->job.printing);
  array_free(&arguments->recalled_script);
  json_decref(arguments->job.recalled);
  json_decref(arguments->job.overlay);
  json_decref(arguments->job.seeds);
  json_decref(arguments->job.settings);
  json_decref(arguments->job.allowed);
  array_free(&arguments->job.outputs);
  array_free(&arguments->job.inputs);
}
