#include "job/settle.h"

#include <glob.h>

#include "job/destinations.h"
#include "job/manifest.h"
#include "job/names.h"

int settle_picture(const Job *job, const json_t *inputs, const Scene *scene, const json_t *recipe,
                   Error *error) {
  Text notes = {0};
  text_add(&notes, job->inputs.at ? job->inputs.at : "", job->inputs.count);
  manifest_note_inputs(&notes, inputs);
  int status = destinations_note(job, scene, recipe, &notes, error);
  Manifest manifest = manifest_new();
  if (job->is_dry_run)
    outfile_write(&(OutFile){.descriptor = job->memfile}, notes.at, notes.count);
  else if (status == STATUS_OK && !manifest_add(&manifest, &notes, error))
    status = STATUS_USAGE;
  manifest_free(&manifest);
  array_free(&notes);
  return status;
}

// The names as far as the seeds and their numbers give them, for every part of the job.
static bool check_names(const Job *job, Error *error) {
  Manifest manifest = manifest_new();
  Text notes = {0};
  for (size_t i = 0; i < job->outputs.count; i++) {
    bool is_book = output_kind(job, job->outputs.at[i]) == OUTPUT_BOOK;
    size_t count = is_book ? 1 : json_array_size(job->seeds);
    for (size_t k = 0; k < count; k++) {
      json_t *known = json_pack("{sO}", "seed", json_array_get(job->seeds, k));
      if (job->is_numbered && !job->owns_number)
        json_object_set_new(known, "edition", json_pack("{sI}", "number", (json_int_t)k + 1));
      Text name = {0}, owner = {0};
      name_expand_known(job->outputs.at[i], known, &name);
      text_print(&owner, "%zu %zu", i, k);
      manifest_note_output(&notes, name.at, owner.at, NULL);
      array_free(&name);
      array_free(&owner);
      json_decref(known);
    }
  }
  bool ok = manifest_add(&manifest, &notes, error);
  array_free(&notes);
  manifest_free(&manifest);
  return ok;
}

static bool may_exist(const char *pattern) {
  Text wildcards = {0};
  name_as_glob(pattern, &wildcards);
  glob_t found;
  bool may = glob(wildcards.at, GLOB_NOSORT, NULL, &found) != GLOB_NOMATCH;
  may |= strstr(pattern, "/../") != NULL; // It may climb out of a folder that is yet to be made.
  globfree(&found);
  array_free(&wildcards);
  return may;
}

// A new file can be neither an input nor an earlier picture, and a lone picture checks itself.
static bool needs_dry_run(const Job *job, bool has_many_pictures) {
  bool needs = false;
  for (size_t i = 0; i < job->outputs.count; i++) {
    const char *pattern = job->outputs.at[i];
    needs |= (has_many_pictures || job->resumes) && may_exist(pattern);
    needs |= has_many_pictures && (name_needs_script(pattern) || job->owns_number ||
                                   (job->outputs.count > 1 && name_has(pattern, "frame")));
  }
  return needs;
}

void settle_send_inputs(const Job *job, const Script *script) {
  Text notes = {0};
  manifest_note_inputs(&notes, script_inputs(script));
  outfile_write(&(OutFile){.descriptor = job->memfile}, notes.at, notes.count);
  array_free(&notes);
}

typedef struct {
  Manifest manifest;
  bool ok;
  Error *error;
} DryRun;

static bool gather_notes(void *context, int status, const Text *notes) {
  (void)status; // A seed that fails says so when it is run in earnest.
  DryRun *run = context;
  return run->ok = manifest_add(&run->manifest, notes, run->error);
}

int settle_job(Job *job, const Batching *batching, bool has_many_pictures) {
  Error error;
  DryRun run = {manifest_new(), check_names(job, &error), &error};
  if (run.ok && needs_dry_run(job, has_many_pictures)) {
    Job dry = *job;
    dry.is_dry_run = true;
    job_run(&dry, &(Batching){.action = batching->action,
                              .skips = batching->skips,
                              .instead = settle_send_inputs,
                              .gather = gather_notes,
                              .context = &run});
    if (job->resumes) job->finished = g_hash_table_ref(run.manifest.finished);
  }
  manifest_free(&run.manifest);
  return run.ok ? STATUS_OK : complain(&error, STATUS_USAGE);
}
