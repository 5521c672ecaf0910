#include "job/job.h"

#include "base/progress.h"
#include "base/threads.h"
#include "job/recipe.h"
#include "os/process.h"

ScriptSpec job_script_spec(const Job *job) {
  return (ScriptSpec){.path = job->script,
                      .settings = job->settings,
                      .allowed = job->allowed,
                      .timeout = job->timeout,
                      .sources = json_object_get(job->recalled, "embedded"),
                      .keeps_sources = job->embeds,
                      .prints_to_stderr = job->prints_to_stderr};
}

typedef struct {
  const Job *job;
  const Batching *batching;
  json_t *variants;
  int worst;
} Running;

static int work(void *context, size_t index, int memfile) {
  const Running *run = context;
  const json_t *variant = json_array_get(run->variants, index);
  Job job = *run->job;
  job.index = index;
  job.memfile = memfile;
  json_object_set(job.settings, "seed", json_object_get(variant, "seed"));
  json_object_update(json_object_get(job.settings, "set"), json_object_get(variant, "set"));
  if (run->batching->skips && run->batching->skips(&job)) return STATUS_OK;
  process_limit_memory(job.memory);
  ScriptSpec spec = job_script_spec(&job);
  Script *script = NULL;
  Error error = {0};
  int status = script_run(&spec, &script, &error);
  if (status == STATUS_OK) status = run->batching->action(&job, script, &error);
  if (error.text[0]) complain(&error, status);
#ifdef UNDER_ASAN // Elsewhere the end of the process is quicker.
  script_close(script);
#endif
  return status;
}

static bool deliver(void *context, size_t index, int status, const Text *memfile) {
  Running *run = context;
  if (run->batching->gather)
    run->batching->gather(run->batching->context, status == STATUS_OK ? memfile : NULL);
  if (status == STATUS_OK) return true;
  run->worst = status == STATUS_USAGE ? status : STATUS_FAILED;
  if (json_array_size(run->variants) == 1 || status == STATUS_USAGE) return false;
  Text seed = {0};
  Error error;
  recipe_print(json_object_get(json_array_get(run->variants, index), "seed"), false, &seed);
  const char *name = NULL;
  json_t *value = NULL;
  json_object_foreach(json_object_get(json_array_get(run->variants, index), "set"), name, value)
      text_print(&seed, " with %s=%s", name, json_string_value(value));
  fail(&error, "seed %s failed", seed.at);
  complain(&error, status);
  array_free(&seed);
  return true;
}

int job_run(const Job *job, const Batching *batching) {
  Running run = {job, batching,
                 batching->variants ? json_incref((json_t *)batching->variants) : json_array(),
                 STATUS_OK};
  for (size_t i = 0; !batching->variants && i < json_array_size(job->seeds); i++)
    json_array_append_new(run.variants, json_pack("{sO}", "seed", json_array_get(job->seeds, i)));
  if (job->jobs) threads_set_count(job->jobs);
  progress_begin(path_name(job->script));
  pool_run(json_array_size(run.variants), work, deliver, &run);
  progress_erase();
  json_decref(run.variants);
  return run.worst;
}
