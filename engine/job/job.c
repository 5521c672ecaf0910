#include "job/job.h"

#include "base/progress.h"
#include "base/threads.h"
#include "job/edition.h"
#include "job/recipe.h"
#include "os/process.h"

ScriptSpec job_script_spec(const Job *job) {
  return (ScriptSpec){.path = job->script,
                      .settings = job->settings,
                      .allowed = job->allowed,
                      .timeout = job->timeout,
                      .sources = json_object_get(job->recalled, "embedded"),
                      .overlay = job->overlay,
                      .keeps_sources = job->embeds,
                      .prints_to_stderr = job->prints_to_stderr,
                      .is_silent = job->is_silent || job->is_dry_run};
}

typedef struct {
  const Job *job;
  const Batching *batching;
  json_t *variants;
  json_t *editions;   // By seed, as edition_numbers gives them, or NULL while they are not known.
  size_t first, next; // The pool's first variant, and the first that is not delivered.
  size_t rejected;
  bool wants_editions;
  int worst;
} Running;

static void set_edition(const Running *run, json_t *settings) {
  if (run->editions)
    json_object_set(settings, "edition",
                    edition_of(run->editions, json_object_get(settings, "seed")));
  else if (json_array_size(run->job->seeds) > 1 && !run->batching->passed_over)
    json_object_set_new(settings, "edition", json_false());
}

static int work(void *context, size_t index, int memfile) {
  const Running *run = context;
  Job job = *run->job;
  job.index = run->first + index;
  job.memfile = memfile;
  const json_t *variant = json_array_get(run->variants, job.index);
  json_object_set(job.settings, "seed", json_object_get(variant, "seed"));
  json_object_update(json_object_get(job.settings, "set"), json_object_get(variant, "set"));
  set_edition(run, job.settings);
  if (run->batching->skips && run->batching->skips(&job)) return STATUS_OK;
  if (job.is_dry_run) process_mute();
  process_limit_memory(job.memory);
  ScriptSpec spec = job_script_spec(&job);
  Script *script = job.ran ? job.ran->script : NULL;
  Error error = job.ran ? job.ran->error : (Error){0};
  int status = job.ran ? job.ran->status : script_run(&spec, &script, &error);
  job.has_run = true;
  job.has_pages = status == STATUS_OK && script_has_pages(script);
  if (status == STATUS_OK) status = run->batching->action(&job, script, &error);
  if (status != STATUS_OK && run->batching->instead) run->batching->instead(&job, script);
  if (run->batching->passed_over && (status == STATUS_REJECTED || status == STATUS_UNWANTED))
    run->batching->passed_over(&job, script, status == STATUS_REJECTED ? error.text : NULL);
  else if (status == STATUS_REJECTED && json_array_size(run->variants) == 1 && error.text[0])
    job_explain_rejection(&job, &error);
  else if (status <= STATUS_USAGE && error.text[0])
    complain(&error, status);
#ifdef UNDER_ASAN // Elsewhere the end of the process is quicker.
  script_close(script);
#endif
  return status;
}

void job_explain_rejection(const Job *job, const Error *reason) {
  Text seed = {0};
  Error error;
  recipe_print(json_object_get(job->settings, "seed"), false, &seed);
  fail(&error, "%s rejects seed %s: %s; try another seed", job->script, seed.at, reason->text);
  complain(&error, STATUS_FAILED);
  array_free(&seed);
}

static void name_failure(const json_t *variant) {
  Text seed = {0};
  Error error;
  recipe_print(json_object_get(variant, "seed"), false, &seed);
  const char *name = NULL;
  json_t *value = NULL;
  json_object_foreach(json_object_get(variant, "set"), name, value)
      text_print(&seed, " with %s=%s", name, json_string_value(value));
  fail(&error, "seed %s failed", seed.at);
  complain(&error, STATUS_FAILED);
  array_free(&seed);
}

static bool deliver(void *context, size_t index, int status, const Text *memfile) {
  Running *run = context;
  const Batching *batching = run->batching;
  if ((run->wants_editions = status == STATUS_AGAIN)) return false;
  run->next = run->first + index + 1;
  bool goes_on = !batching->gather || batching->gather(batching->context, status, memfile);
  if (run->job->is_dry_run) return goes_on;
  run->rejected += status == STATUS_REJECTED && !batching->passed_over;
  if (status == STATUS_OK || status == STATUS_REJECTED || status == STATUS_UNWANTED) return goes_on;
  run->worst = status == STATUS_USAGE ? status : STATUS_FAILED;
  if (json_array_size(run->variants) == 1 || status == STATUS_USAGE) return false;
  name_failure(json_array_get(run->variants, run->next - 1));
  return goes_on;
}

static void run_the_rest(Running *run) {
  size_t count = json_array_size(run->variants) - (run->first = run->next);
  if (count > 1) script_preload();
  progress_begin(path_name(run->job->script));
  pool_run(count, work, deliver, run);
  progress_erase();
}

int job_run(const Job *job, const Batching *batching) {
  Running run = {job, batching,
                 batching->variants ? json_incref((json_t *)batching->variants) : json_array(),
                 .editions = job->is_numbered ? edition_numbers(job->seeds) : NULL};
  for (size_t i = 0; !batching->variants && i < json_array_size(job->seeds); i++)
    json_array_append_new(run.variants, json_pack("{sO}", "seed", json_array_get(job->seeds, i)));
  if (job->jobs) threads_set_count(job->jobs);
  run_the_rest(&run);
  // Numbering takes a run of every seed, so it waits until a script asks for its number.
  if (run.wants_editions) {
    json_t *accepted = edition_accepted(job);
    run.editions = edition_numbers(accepted);
    json_decref(accepted);
    run_the_rest(&run);
  }
  size_t count = json_array_size(run.variants);
  if (run.rejected && count > 1) inform("%zu of %zu were rejected", run.rejected, count);
  json_decref(run.editions);
  json_decref(run.variants);
  return run.rejected && count == 1 ? STATUS_FAILED : run.worst;
}
