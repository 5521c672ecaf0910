#include "job/sheet.h"

#include "cli/command.h"
#include "job/edition.h"
#include "os/process.h"

static bool check_names(const Job *job, Error *error) {
  if (!job->outputs.count)
    return fail(error, "say where the sheet goes, as in: craze sheet %s -o sheet.png", job->script);
  for (size_t i = 0; i < job->outputs.count; i++) {
    if (!format_for_name(job->outputs.at[i], error))
      return fail(error, "a sheet is a still picture, so end '%s' in .png or .pdf",
                  job->outputs.at[i]);
    if (strchr(job->outputs.at[i], '{'))
      return fail(error, "a sheet is one file, so '%s' cannot hold a placeholder",
                  job->outputs.at[i]);
  }
  return true;
}

static int make_sheet(void *context) {
  Arguments *arguments = context;
  Error error;
  if (!check_names(&arguments->job, &error)) return complain(&error, STATUS_USAGE);
  if (!arguments_recall(arguments, arguments->sweep ? "1" : "1..36", &error))
    return complain(&error, STATUS_FAILED);
  json_t *sweep = arguments->sweep ? sweep_parse(arguments->sweep, arguments->steps, &error) : NULL;
  int status =
      arguments->sweep && !sweep ? complain(&error, STATUS_USAGE) : edition_choose(&arguments->job);
  if (status == STATUS_OK) status = job_sheet(&arguments->job, sweep);
  json_decref(sweep);
  return status;
}

static int run(Arguments *arguments) {
  return process_run(make_sheet, arguments);
}

const Command SHEET_COMMAND = {"sheet",
                               "SCRIPT -o FILE",
                               "Lay out many seeds, or a sweep of one parameter",
                               "  craze sheet art.lua --seed 1..36 -o sheet.png\n"
                               "  craze sheet art.lua --seed 7 --sweep cell=2..8 -o cells.pdf\n",
                               FLAGS_SCRIPT | FLAGS_OUTPUT | FLAGS_SHEET | FLAGS_CHOICE,
                               run};
