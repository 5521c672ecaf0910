#include "job/destinations.h"

#include <glib.h>

#include "base/progress.h"
#include "job/names.h"
#include "job/output.h"
#include "job/recipe.h"
#include "print/plates.h"
#include "render/formats/video.h"

static bool has_number(const Job *job, const char *pattern) {
  return !job->owns_number && name_has(pattern, "number");
}

// Whether several seeds would have this one name.
static bool is_shared(const Job *job, const char *pattern) {
  return json_array_size(job->seeds) > 1 && job->take != 1 && !name_has(pattern, "seed") &&
         !has_number(job, pattern);
}

OutputKind output_kind(const Job *job, const char *pattern) {
  bool is_book = is_shared(job, pattern) && !strcasecmp(path_extension(pattern), "pdf");
  return video_is_named(pattern) ? OUTPUT_VIDEO : is_book ? OUTPUT_BOOK : OUTPUT_STILL;
}

bool destinations_include(const Job *job, OutputKind kind) {
  for (size_t i = 0; i < job->outputs.count; i++)
    if (output_kind(job, job->outputs.at[i]) == kind) return true;
  return false;
}

static bool check_output(const Job *job, const char *name, Error *error) {
  OutputKind kind = output_kind(job, name);
  if (kind == OUTPUT_VIDEO ? !video_can_make(name, error) : !format_for_name(name, error))
    return false;
  if (kind != OUTPUT_BOOK && is_shared(job, name))
    return fail(error, "every seed would overwrite %s; put {seed} or {number} in its name", name);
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
  if (kind == OUTPUT_VIDEO &&
      (name_has(name, "frame") || name_has(name, "layer") || !isnan(job->time)))
    return fail(error, "%s holds all the frames, so it takes no {frame}, {layer} or --time", name);
  return true;
}

// Other placeholders stay as they are, and are checked when a picture knows them.
static char *name_for_seed(const char *pattern, json_t *seed) {
  json_t *recipe = json_pack("{sO}", "seed", seed);
  Text text = {0};
  name_expand("{seed}", recipe, NULL, &text, &(Error){0});
  GString *name = g_string_new(pattern);
  g_string_replace(name, "{seed}", text.at, 0);
  array_free(&text);
  json_decref(recipe);
  return g_string_free(name, false);
}

static bool check_collisions(const Job *job, Error *error) {
  GHashTable *seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  char *here = g_get_current_dir();
  bool ok = true;
  for (size_t i = 0; ok && i < job->outputs.count; i++) {
    size_t count = name_has(job->outputs.at[i], "seed") ? json_array_size(job->seeds) : 1;
    for (size_t k = 0; ok && k < count; k++) {
      char *name = name_for_seed(job->outputs.at[i], json_array_get(job->seeds, k));
      ok = g_hash_table_add(seen, g_canonicalize_filename(name, here)) ||
           fail(error,
                "%s is named twice, so one picture would overwrite the other; check -o and --seed",
                name);
      g_free(name);
    }
  }
  g_free(here);
  g_hash_table_unref(seen);
  return ok;
}

bool destinations_check(const Job *job, Error *error) {
  if (!job->outputs.count)
    return fail(error, "say where the picture goes, as in: craze render %s -o art.png",
                job->script);
  for (size_t i = 0; i < job->outputs.count; i++)
    if (!check_output(job, job->outputs.at[i], error)) return false;
  if (destinations_include(job, OUTPUT_BOOK) && destinations_include(job, OUTPUT_VIDEO))
    return fail(error,
                "a book and a film cannot come from one run; render them one after the other");
  return check_collisions(job, error);
}

bool destinations_exist(const Job *job, OutputKind kind, const json_t *recipe) {
  bool exist = true;
  for (size_t i = 0; exist && i < job->outputs.count; i++) {
    Text name = {0};
    exist = output_kind(job, job->outputs.at[i]) != kind ||
            (name_expand(job->outputs.at[i], recipe, NULL, &name, &(Error){0}) &&
             g_file_test(name.at, G_FILE_TEST_IS_REGULAR));
    array_free(&name);
  }
  return exist;
}

typedef struct {
  Output output;
  Text name;
  OutFile file;
} Still;

typedef struct {
  const Job *job;
  const Scene *scene;
  const json_t *recipe;
  ARRAY(Still) all;
  PlateNames layers; // Found when an output first needs them.
  Error *error;
} Stills;

static int add_still(Stills *stills, const char *pattern, const char *layer) {
  array_push(&stills->all, (Still){.file.descriptor = -1});
  Still *still = &array_last(&stills->all);
  if (!name_expand(pattern, stills->recipe, layer, &still->name, stills->error))
    return STATUS_USAGE;
  for (const Still *other = stills->all.at; other < still; other++) {
    if (!paths_are_same(other->name.at, still->name.at)) continue;
    fail(stills->error, "two outputs would both be %s; give them different names", still->name.at);
    return STATUS_USAGE;
  }
  const Format *format = printing_format(&stills->job->printing, pattern);
  return output_prepare(&still->output, stills->job, stills->scene, stills->recipe, layer, format,
                        stills->error)
             ? STATUS_OK
             : STATUS_FAILED;
}

static int add_stills(Stills *stills, const char *pattern) {
  if (!name_has(pattern, "layer")) return add_still(stills, pattern, NULL);
  if (!stills->layers.count) stills->layers = plate_names(stills->scene);
  int status = stills->layers.count ? STATUS_OK : STATUS_FAILED;
  if (status != STATUS_OK)
    fail(stills->error,
         "%s needs named layers, and the script has none; draw on canvas:layer { name = \"blue\" }",
         pattern);
  for (size_t i = 0; i < stills->layers.count && status == STATUS_OK; i++)
    status = add_still(stills, pattern, stills->layers.at[i]);
  return status;
}

static bool write_all(Still *stills, size_t count, Error *error) {
  Preparations shared = {0};
  bool ok = true;
  for (size_t i = 0; ok && i < count; i++) {
    progress_stretch((double)i / (double)count, (double)(i + 1) / (double)count);
    Still *still = &stills[i];
    if (count > 1) still->output.picture.preparations = &shared; // Alone, it frees them sooner.
    ok = outfile_open(&still->file, still->name.at, error) &&
         output_write(&still->output, &still->file, error) && outfile_finish(&still->file, error);
  }
  preparations_free(&shared);
  for (size_t i = 0; ok && i < count; i++) ok = outfile_publish(&stills[i].file, error);
  return ok;
}

int destinations_write(const Job *job, const Scene *scene, const json_t *recipe, Error *error) {
  Stills stills = {.job = job, .scene = scene, .recipe = recipe, .error = error};
  int status = STATUS_OK;
  for (size_t i = 0; i < job->outputs.count && status == STATUS_OK; i++)
    if (output_kind(job, job->outputs.at[i]) == OUTPUT_STILL)
      status = add_stills(&stills, job->outputs.at[i]);
  if (status == STATUS_OK && !write_all(stills.all.at, stills.all.count, error))
    status = STATUS_FAILED;
  for (size_t i = 0; i < stills.all.count; i++) {
    outfile_close(&stills.all.at[i].file);
    array_free(&stills.all.at[i].name);
    output_free(&stills.all.at[i].output);
  }
  array_free(&stills.all);
  array_free(&stills.layers);
  return status;
}
