#include "base/progress.h"
#include "cli/command.h"
#include "job/edition.h"
#include "job/recipe.h"
#include "job/render.h"
#include "os/process.h"
#include "print/preflight.h"

static const double USUAL_INK_LIMIT = 300;

static void print_findings(const json_t *findings) {
  for (size_t i = 0; i < json_array_size(findings); i++) {
    const json_t *finding = json_array_get(findings, i);
    printf("%s:%lld: %s\n", json_string_value(json_object_get(finding, "file")),
           json_integer_value(json_object_get(finding, "line")),
           json_string_value(json_object_get(finding, "message")));
  }
  if (!json_array_size(findings)) puts("Nothing stands in the way of printing it.");
}

static int check(const Job *job, Script *script, Error *error) {
  int status = job_finish_still(job, script, error);
  if (status != STATUS_OK) return status;
  const Printing *printing = &job->printing;
  PressSettings press = {.cmyk = printing->proofing};
  if (printing->cmyk)
    press = (PressSettings){printing->cmyk,
                            printing->ink_limit > 0 ? printing->ink_limit : USUAL_INK_LIMIT,
                            printing_keeps_black(printing, NULL)};
  Scene *on_paper = printing_on_paper(printing, script_scene(script));
  json_t *findings = preflight(on_paper ? on_paper : script_scene(script), press);
  scene_free(on_paper);
  json_t *report =
      json_pack("{sO so}", "seed", json_object_get(job->settings, "seed"), "findings", findings);
  Text text = {0};
  bool is_alone = json_array_size(job->seeds) == 1;
  recipe_print(job->prints_to_stderr ? report : json_object_get(report, "seed"), is_alone, &text);
  progress_make_way(stdout);
  if (!is_alone && !job->prints_to_stderr) printf("Seed %s\n", text.at);
  if (job->prints_to_stderr)
    puts(text.at);
  else
    print_findings(findings);
  status = json_array_size(findings) ? STATUS_FAILED : STATUS_OK;
  array_free(&text);
  json_decref(report);
  return status;
}

static int check_seeds(void *context) {
  Arguments *arguments = context;
  Error error;
  arguments->job.prints_to_stderr = arguments->json; // Standard output must hold only the JSON.
  if (!arguments_recall(arguments, "1", &error)) return complain(&error, STATUS_FAILED);
  if (!printing_prepare(&arguments->job.printing, NULL, 0, &error))
    return complain(&error, STATUS_USAGE);
  int status = edition_choose(&arguments->job);
  return status == STATUS_OK ? job_run(&arguments->job, &(Batching){.action = check}) : status;
}

static int run(Arguments *arguments) {
  return process_run(check_seeds, arguments);
}

const Command CHECK_COMMAND = {"check",
                               "SCRIPT",
                               "Find what would go wrong in print",
                               "  craze check art.lua --seed 7\n"
                               "  craze check art.lua --profile press.icc --json\n",
                               FLAGS_SCRIPT | FLAGS_REPORT | FLAGS_PROFILE | FLAGS_PAPER |
                                   FLAGS_PROOF | FLAGS_CHOICE,
                               run};
