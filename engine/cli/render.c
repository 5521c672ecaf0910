#include "job/render.h"
#include "cli/command.h"
#include "job/destinations.h"
#include "job/edition.h"
#include "job/live.h"
#include "os/process.h"

static int render(void *context) {
  Arguments *arguments = context;
  Error error;
  if (!arguments_recall(arguments, "1", &error)) return complain(&error, STATUS_FAILED);
  Job *job = &arguments->job;
  if (!destinations_check(job, &error) ||
      !printing_prepare(&job->printing, job->outputs.at, job->outputs.count, &error))
    return complain(&error, STATUS_USAGE);
  if (job->printing.ink_limit > 0)
    warn("--ink-limit changes no ink: the profile sets those. Use it with craze check");
  int status = edition_choose(job);
  if (status != STATUS_OK) return status;
  // Only now is it known whether {number} is the script's own.
  if (job->owns_number && !destinations_check(job, &error)) return complain(&error, STATUS_USAGE);
  return job_render(job);
}

static int run(Arguments *arguments) {
  Error error;
  if (arguments->watches && !destinations_check(&arguments->job, &error))
    return complain(&error, STATUS_USAGE);
  if (arguments->watches && !format_of_file(arguments->job.script) &&
      !arguments_recall(arguments, "1", &error))
    return complain(&error, STATUS_FAILED);
  if (arguments->watches) live_watch(&arguments->job, render, arguments);
  return process_run(render, arguments);
}

const Command RENDER_COMMAND = {
    "render",
    "SCRIPT -o FILE",
    "Render a script, or one of craze's pictures again",
    "  craze render art.lua -o art.png -o art.pdf\n"
    "  craze render art.lua --seed 1..12 --pixels 800 -o 'tries/{seed}.png'\n"
    "  craze render art.lua --seed 7 --reseed crack=2 --set cell=4 -o art.svg\n"
    "  craze render art.lua --seed 1..2000 --take 50 --distinct -o 'prints/{number}.pdf'\n"
    "  craze render keeps/0003.png -o poster.pdf\n"
    "  craze render art.lua --marks --profile press.icc -o art.tif\n"
    "  craze render art.lua --plates -o 'plates/{layer}.png'\n"
    "  craze render film.lua -o film.mp4\n",
    FLAGS_SCRIPT | FLAGS_OUTPUT | FLAGS_RENDER | FLAGS_CHOICE | FLAGS_PAPER | FLAGS_PROFILE |
        FLAGS_PROOF,
    run};
