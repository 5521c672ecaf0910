#include "cli/command.h"

static int run(Arguments *arguments) {
  const Job *job = &arguments->job;
  Error error;
  if (!job_check_outputs(job, &error)) return complain(&error, STATUS_USAGE);
  if (format_of_file(job->script)) {
    fail(&error,
         "%s is a picture, not a script; `craze info` shows the script and settings that made it",
         job->script);
    return complain(&error, STATUS_USAGE);
  }
  return job_run(job, job_render);
}

const Command RENDER_COMMAND = {
    "render",
    "SCRIPT -o FILE",
    "Render a script as PNG, SVG, PDF or JPEG",
    "  craze render art.lua -o art.png -o art.pdf\n"
    "  craze render art.lua --seed 1..12 --pixels 800 -o 'tries/{seed}.png'\n"
    "  craze render art.lua --seed 7 --reseed crack=2 --set cell=4 -o art.svg\n"
    "  craze render film.lua --frames 1..60 -o 'frames/{frame}.png'\n",
    FLAGS_SCRIPT | FLAGS_OUTPUT,
    run};
