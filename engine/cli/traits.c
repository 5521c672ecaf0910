#include "cli/command.h"
#include "job/edition.h"
#include "job/rarity.h"
#include "os/process.h"

static int report(void *context) {
  Arguments *arguments = context;
  Job *job = &arguments->job;
  Error error;
  if (arguments->csv && arguments->json) {
    fail(&error, "give --csv or --json, not both");
    return complain(&error, STATUS_USAGE);
  }
  if (!arguments_recall(arguments, "1..1000", &error)) return complain(&error, STATUS_FAILED);
  job->prints_to_stderr = true;
  int status = job->take ? edition_choose(job) : STATUS_OK;
  if (status != STATUS_OK) return status;
  job->is_distinct = false;
  Census census;
  status = census_take(job, &census);
  if (status != STATUS_USAGE)
    (arguments->csv    ? rarity_print_csv
     : arguments->json ? rarity_print_json
                       : rarity_print_summary)(&census);
  census_free(&census);
  return status;
}

static int run(Arguments *arguments) {
  return process_run(report, arguments);
}

const Command TRAITS_COMMAND = {"traits",
                                "SCRIPT",
                                "Count the traits and rejections of many seeds",
                                "  craze traits art.lua --seed 1..1000\n"
                                "  craze traits art.lua --where palette=dusk --csv > dusk.csv\n",
                                FLAGS_SCRIPT | FLAGS_CHOICE | FLAGS_REPORT | FLAGS_TABLE,
                                run};
