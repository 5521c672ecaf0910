#include "job/outputs.h"

#include <glib.h>

#include "base/progress.h"
#include "job/names.h"
#include "job/recipe.h"
#include "render/film.h"

OutputKind output_kind(const Job *job, const char *pattern) {
  bool is_book = json_array_size(job->seeds) > 1 && !name_has(pattern, "seed") &&
                 !strcasecmp(path_extension(pattern), "pdf");
  return reel_is_named(pattern) ? OUTPUT_FILM : is_book ? OUTPUT_BOOK : OUTPUT_STILL;
}

bool outputs_include(const Job *job, OutputKind kind) {
  for (size_t i = 0; i < job->outputs.count; i++)
    if (output_kind(job, job->outputs.at[i]) == kind) return true;
  return false;
}

static bool are_one_file(const char *one, const char *other) {
  char *first = g_canonicalize_filename(one, NULL), *second = g_canonicalize_filename(other, NULL);
  bool same = !strcmp(first, second);
  g_free(first);
  g_free(second);
  return same;
}

static bool check_output(const Job *job, const char *name, Error *error) {
  OutputKind kind = output_kind(job, name);
  if (kind == OUTPUT_FILM ? !reel_can_make(name, error) : !format_for_name(name, error))
    return false;
  if (kind != OUTPUT_BOOK && json_array_size(job->seeds) > 1 && !name_has(name, "seed"))
    return fail(error, "every seed would overwrite %s; put {seed} in its name", name);
  if (kind == OUTPUT_BOOK && (name_has(name, "frame") || name_has(name, "layer") ||
                              job->last_frame > job->first_frame || job->parts > 1))
    return fail(error,
                "%s would be a book with a page for each seed, which cannot be split into frames, "
                "layers or parts; put {seed} in its name",
                name);
  if (kind == OUTPUT_STILL && job->last_frame > job->first_frame && !name_has(name, "frame"))
    return fail(
        error,
        "every frame would overwrite %s; put {frame} in its name, or write a .apng, .gif or .mp4",
        name);
  if (kind == OUTPUT_FILM &&
      (name_has(name, "frame") || name_has(name, "layer") || !isnan(job->time)))
    return fail(error, "%s holds all the frames, so it takes no {frame}, {layer} or --time", name);
  return true;
}

static bool check_seeds(const Job *job, Error *error) {
  json_t *seen = json_object();
  Text name = {0};
  bool ok = true;
  for (size_t i = 0; ok && i < json_array_size(job->seeds); i++, name.count = 0) {
    recipe_print(json_array_get(job->seeds, i), false, &name);
    ok = !json_object_get(seen, name.at) ||
         fail(error, "the seed %s is given twice, so one picture would overwrite the other",
              name.at);
    json_object_set_new(seen, name.at, json_true());
  }
  array_free(&name);
  json_decref(seen);
  return ok;
}

bool outputs_check(const Job *job, Error *error) {
  if (!job->outputs.count)
    return fail(error, "say where the picture goes, as in: craze render %s -o art.png",
                job->script);
  for (size_t i = 0; i < job->outputs.count; i++) {
    if (!check_output(job, job->outputs.at[i], error)) return false;
    for (size_t k = 0; k < i; k++)
      if (are_one_file(job->outputs.at[k], job->outputs.at[i]))
        return fail(error, "%s is named twice, so one output would overwrite the other",
                    job->outputs.at[i]);
  }
  return check_seeds(job, error);
}

bool outputs_exist(const Job *job, OutputKind kind, const json_t *recipe) {
  bool exist = true;
  for (size_t i = 0; exist && i < job->outputs.count; i++) {
    Text name = {0};
    exist = output_kind(job, job->outputs.at[i]) != kind ||
            (name_expand(job->outputs.at[i], recipe, &name, &(Error){""}) &&
             g_file_test(name.at, G_FILE_TEST_IS_REGULAR));
    array_free(&name);
  }
  return exist;
}

// What a picture says of itself.
typedef struct {
  Text title, recipe;
} Credits;

static Credits credits_of(const json_t *recipe) {
  Credits credits = {0};
  const char *name = json_string_value(json_object_get(json_object_get(recipe, "script"), "name"));
  if (!name) name = "";
  text_add(&credits.title, name, strlen(name) - (g_str_has_suffix(name, ".lua") ? 4 : 0));
  recipe_print(recipe, false, &credits.recipe);
  return credits;
}

static void credits_free(Credits *credits) {
  array_free(&credits->title);
  array_free(&credits->recipe);
}

bool picture_send(const Scene *scene, const json_t *recipe, const Resolution *resolution,
                  const Format *format, int descriptor, Error *error) {
  Credits credits = credits_of(recipe);
  Picture picture = {.scene = scene, .title = credits.title.at, .recipe = credits.recipe.at};
  OutFile file = {.name.at = credits.title.at, .descriptor = descriptor};
  bool ok =
      picture_measure(&picture, resolution, format, error) && format->write(&picture, &file, error);
  credits_free(&credits);
  return ok && (!file.failure ||
                fail(error, "cannot keep a picture in memory: %s", strerror(file.failure)));
}

typedef struct {
  const Format *format;
  Picture picture;
  Text name;
  OutFile file;
} Output;

typedef ARRAY(Output) Outputs;

static int add_output(const Job *job, Outputs *outputs, const char *pattern, Picture picture,
                      const json_t *recipe, Error *error) {
  array_push(outputs, (Output){.format = format_for_name(pattern, error),
                               .picture = picture,
                               .file.descriptor = -1});
  Output *output = &array_last(outputs);
  if (!name_expand(pattern, recipe, &output->name, error)) return STATUS_USAGE;
  for (const Output *other = outputs->at; other < output; other++) {
    if (!are_one_file(other->name.at, output->name.at)) continue;
    fail(error, "two outputs would both be %s; give them different names", output->name.at);
    return STATUS_USAGE;
  }
  return picture_measure(&output->picture, &job->resolution, output->format, error) ? STATUS_OK
                                                                                    : STATUS_FAILED;
}

static bool write_all(Output *outputs, size_t count, Error *error) {
  for (size_t i = 0; i < count; i++)
    if (!outfile_open(&outputs[i].file, outputs[i].name.at, error)) return false;
  for (size_t i = 0; i < count; i++) {
    progress_stretch((double)i / (double)count, (double)(i + 1) / (double)count);
    if (!outputs[i].format->write(&outputs[i].picture, &outputs[i].file, error)) return false;
    if (!outfile_finish(&outputs[i].file, error)) return false;
  }
  for (size_t i = 0; i < count; i++)
    if (!outfile_publish(&outputs[i].file, error)) return false;
  return true;
}

int outputs_write(const Job *job, const Scene *scene, const json_t *recipe, Error *error) {
  Credits credits = credits_of(recipe);
  Picture picture = {.scene = scene, .title = credits.title.at, .recipe = credits.recipe.at};
  Outputs outputs = {0};
  int status = STATUS_OK;
  for (size_t i = 0; i < job->outputs.count && status == STATUS_OK; i++)
    if (output_kind(job, job->outputs.at[i]) == OUTPUT_STILL)
      status = add_output(job, &outputs, job->outputs.at[i], picture, recipe, error);
  if (status == STATUS_OK && !write_all(outputs.at, outputs.count, error)) status = STATUS_FAILED;
  for (size_t i = 0; i < outputs.count; i++) {
    outfile_close(&outputs.at[i].file);
    array_free(&outputs.at[i].name);
  }
  array_free(&outputs);
  credits_free(&credits);
  return status;
}
