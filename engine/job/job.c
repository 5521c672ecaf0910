#include "job/job.h"

#include "base/process.h"
#include "base/threads.h"
#include "job/recipe.h"

typedef struct {
  const Job *job;
  JobAction *action;
} Work;

static int work(void *context) {
  const Job *job = ((const Work *)context)->job;
  if (job->jobs) threads_set_count(job->jobs);
  process_limit_memory(job->memory);
  ScriptSpec spec = {job->script, job->settings, job->allowed, job->timeout, job->prints_to_stderr};
  Script *script = NULL;
  Error error = {""};
  int status = script_run(&spec, &script, &error);
  if (status == STATUS_OK) status = ((const Work *)context)->action(job, script, &error);
  if (error.text[0]) complain(&error, status);
#ifdef UNDER_ASAN // Elsewhere the end of the process is quicker.
  script_close(script);
#endif
  return status;
}

int job_run(const Job *job, JobAction *action) {
  int worst = STATUS_OK;
  for (size_t i = 0; i < json_array_size(job->seeds) && worst != STATUS_USAGE; i++) {
    json_t *seed = json_array_get(job->seeds, i);
    json_object_set(job->settings, "seed", seed);
    int status = process_run(work, &(Work){job, action});
    if (status == STATUS_OK) continue;
    worst = status == STATUS_USAGE ? status : STATUS_FAILED;
    if (json_array_size(job->seeds) == 1 || worst == STATUS_USAGE) continue;
    Text text = {0};
    recipe_print(seed, false, &text);
    fprintf(stderr, "craze: seed %s failed\n", text.at);
    array_free(&text);
  }
  return worst;
}
