// Writes a job's outputs: once for a still, or from a fork of the worker for each frame.
#include <glib.h>
#include <sys/stat.h>

#include "base/process.h"
#include "base/progress.h"
#include "job/job.h"
#include "job/names.h"
#include "job/recipe.h"

bool job_check_outputs(const Job *job, Error *error) {
  if (!job->outputs.count)
    return fail(error, "say where the picture goes, as in: craze render %s -o art.png",
                job->script);
  for (size_t i = 0; i < job->outputs.count; i++) {
    const char *name = job->outputs.at[i];
    if (!format_for_name(name, error)) return false;
    if (json_array_size(job->seeds) > 1 && !name_has(name, "seed"))
      return fail(error, "every seed would overwrite %s; put {seed} in its name", name);
    if (job->last_frame > job->first_frame && !name_has(name, "frame"))
      return fail(error, "every frame would overwrite %s; put {frame} in its name", name);
  }
  return true;
}

typedef struct {
  const Format *format;
  Picture picture;
  Text name;
  OutFile file;
} Output;

static int prepare(const Job *job, const char *pattern, const json_t *recipe, Output *output,
                   Error *error) {
  output->format = format_for_name(pattern, error);
  if (!name_expand(pattern, recipe, &output->name, error)) return STATUS_USAGE;
  return picture_measure(&output->picture, &job->resolution, output->format, error) ? STATUS_OK
                                                                                    : STATUS_FAILED;
}

// No file takes its name until all are complete. The work fills the progress bar from `from` to
// `to`.
static bool write_all(Output *outputs, size_t count, double from, double to, Error *error) {
  for (size_t i = 0; i < count; i++)
    if (!outfile_open(&outputs[i].file, outputs[i].name.at, error)) return false;
  for (size_t i = 0; i < count; i++) {
    progress_stretch(lerp(from, to, (double)i / (double)count),
                     lerp(from, to, (double)(i + 1) / (double)count));
    if (!outputs[i].format->write(&outputs[i].picture, &outputs[i].file, error)) return false;
    if (!outfile_finish(&outputs[i].file, error)) return false;
  }
  for (size_t i = 0; i < count; i++)
    if (!outfile_publish(&outputs[i].file, error)) return false;
  return true;
}

typedef struct {
  const Job *job;
  Script *script;
  long number; // 0 for a still.
  double from, to;
} Frame;

static int write_frame(const Frame *frame, Error *error) {
  const Job *job = frame->job;
  int status = script_finish(frame->script, frame->number, job->time, error);
  if (status != STATUS_OK) return status;
  json_t *recipe = recipe_of(frame->script, job->settings);
  Text recipe_text = {0}, title = {0};
  recipe_print(recipe, false, &recipe_text);
  const char *name = path_name(job->script);
  text_add(&title, name, g_str_has_suffix(name, ".lua") ? strlen(name) - 4 : strlen(name));
  size_t count = job->outputs.count;
  Output *outputs = NEW(Output, count);
  for (size_t i = 0; i < count; i++) {
    outputs[i].picture = (Picture){
        .scene = script_scene(frame->script), .title = title.at, .recipe = recipe_text.at};
    outputs[i].file.descriptor = -1;
    if (status == STATUS_OK) status = prepare(job, job->outputs.at[i], recipe, &outputs[i], error);
  }
  if (status == STATUS_OK && !write_all(outputs, count, frame->from, frame->to, error))
    status = STATUS_FAILED;
  for (size_t i = 0; i < count; i++) {
    outfile_close(&outputs[i].file);
    array_free(&outputs[i].name);
  }
  memory_free(outputs);
  array_free(&title);
  array_free(&recipe_text);
  json_decref(recipe);
  return status;
}

static int write_forked_frame(void *frame) {
  Error error;
  int status = write_frame(frame, &error);
  return status == STATUS_OK ? status : complain(&error, status);
}

// Names that all hold {frame} ask for every frame, unless the flags choose some.
static bool wants_every_frame(const Job *job) {
  bool wants = !job->first_frame && isnan(job->time);
  for (size_t i = 0; i < job->outputs.count; i++) wants &= name_has(job->outputs.at[i], "frame");
  return wants;
}

int job_render(const Job *job, Script *script, Error *error) {
  if (!script_scene(script)) {
    fail(error,
         "%s: the script made no canvas; begin with: local canvas = craze.canvas { size = \"A3\" }",
         job->script);
    return STATUS_FAILED;
  }
  long count = script_frame_count(script);
  long first = wants_every_frame(job) ? 1 : job->first_frame;
  long last = wants_every_frame(job) ? count : job->last_frame;
  int status = STATUS_OK;
  progress_begin(path_name(job->script));
  // A frame that does not exist fails here at once, before the others are made.
  if (last <= first || last > count) status = write_frame(&(Frame){job, script, last, 0, 1}, error);
  for (long number = first; last > first && number <= last && status == STATUS_OK; number++) {
    double share = 1 / (double)(last - first + 1);
    double from = (double)(number - first) * share;
    status = process_run(write_forked_frame, &(Frame){job, script, number, from, from + share});
  }
  progress_end();
  return status;
}
