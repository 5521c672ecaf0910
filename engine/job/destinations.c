#include "job/destinations.h"

#include <glib.h>

#include "base/progress.h"
#include "job/book.h"
#include "job/manifest.h"
#include "job/names.h"
#include "job/output.h"
#include "job/recipe.h"
#include "print/plates.h"
#include "render/formats/video.h"
#include "render/raster/tile_cache.h"

static bool has_number(const Job *job, const char *pattern) {
  return !job->owns_number && name_has(pattern, "number");
}

// Whether several seeds would have this one name.
static bool is_shared(const Job *job, const char *pattern) {
  return json_array_size(job->seeds) > 1 && job->take != 1 && !name_has(pattern, "seed") &&
         !has_number(job, pattern);
}

// Whether each frame or page gets a name of its own.
static bool output_is_numbered(const Job *job, const char *pattern) {
  return name_has(pattern, "frame") || (job->has_pages && name_has(pattern, "page"));
}

static bool is_pdf(const char *pattern) {
  return !strcasecmp(path_extension(pattern), "pdf");
}

static bool wants_several_pages(const Job *job) {
  return job->has_pages && isnan(job->time) &&
         (!job->first_frame || job->last_frame > job->first_frame);
}

OutputKind output_kind(const Job *job, const char *pattern) {
  if (video_is_named(pattern)) return OUTPUT_VIDEO;
  if (!is_pdf(pattern)) return OUTPUT_STILL;
  if (is_shared(job, pattern)) return OUTPUT_BOOK;
  bool is_split = output_is_numbered(job, pattern) || name_has(pattern, "layer");
  return wants_several_pages(job) && !is_split ? OUTPUT_PAGES : OUTPUT_STILL;
}

bool destinations_include(const Job *job, OutputKind kind) {
  for (size_t i = 0; i < job->outputs.count; i++)
    if (output_kind(job, job->outputs.at[i]) == kind) return true;
  return false;
}

bool destinations_gather_pdfs(const Job *job) {
  return destinations_include(job, OUTPUT_BOOK) || destinations_include(job, OUTPUT_PAGES);
}

static bool check_output(const Job *job, const char *name, Error *error) {
  OutputKind kind = output_kind(job, name);
  if (kind == OUTPUT_VIDEO ? !video_can_make(name, error) : !format_for_name(name, error))
    return false;
  if (kind != OUTPUT_BOOK && is_shared(job, name))
    return fail(error, "every seed would overwrite %s; put {seed} or {number} in its name", name);
  bool may_be_pages = job->has_pages || (!job->has_run && (is_pdf(name) || name_has(name, "page")));
  bool has_frames = job->last_frame > job->first_frame && !may_be_pages;
  if (kind == OUTPUT_BOOK &&
      (output_is_numbered(job, name) || name_has(name, "layer") || has_frames || job->parts > 1))
    return fail(error,
                "%s would be a book with a page for each seed, which cannot be split into frames, "
                "layers or parts; put {seed} in its name",
                name);
  if (kind == OUTPUT_STILL && wants_several_pages(job) && !output_is_numbered(job, name))
    return fail(error,
                "every page would overwrite %s; put {page} in its name, choose one page with "
                "--frames, or write the whole book as a .pdf",
                name);
  if (kind == OUTPUT_STILL && has_frames && !name_has(name, "frame"))
    return fail(
        error,
        "every frame would overwrite %s; put {frame} in its name, or write a .apng, .gif or .mp4",
        name);
  if (kind == OUTPUT_VIDEO &&
      (output_is_numbered(job, name) || name_has(name, "layer") || !isnan(job->time)))
    return fail(error, "%s holds all the frames, so it takes no {frame}, {layer} or --time", name);
  return true;
}

bool destinations_check(const Job *job, Error *error) {
  if (!job->outputs.count)
    return fail(error, "say where the picture goes, as in: craze render %s -o art.png",
                job->script);
  for (size_t i = 0; i < job->outputs.count; i++)
    if (!check_output(job, job->outputs.at[i], error)) return false;
  return !destinations_gather_pdfs(job) || !destinations_include(job, OUTPUT_VIDEO) ||
         fail(error, "a book and a film cannot come from one run; render them one after the other");
}

bool destinations_finished(const Job *job, OutputKind kind, const json_t *recipe) {
  bool exist = job->finished;
  for (size_t i = 0; exist && i < job->outputs.count; i++) {
    Text name = {0};
    exist = output_kind(job, job->outputs.at[i]) != kind ||
            (name_expand(job->outputs.at[i], recipe, NULL, &name, &(Error){0}) &&
             g_hash_table_contains(job->finished, name.at));
    array_free(&name);
  }
  return exist;
}

typedef struct {
  size_t output; // Its index among the job's.
  const char *layer;
  Text name;
} Destination;

typedef ARRAY(Destination) Destinations;

// An output with {layer} in its name is a file for each named layer. Returns an exit status.
static int list_destinations(const Job *job, const Scene *scene, const json_t *recipe,
                             Destinations *all, Error *error) {
  PlateNames layers = plate_names(scene);
  int status = STATUS_OK;
  for (size_t i = 0; i < job->outputs.count && status == STATUS_OK; i++) {
    const char *pattern = job->outputs.at[i];
    bool by_layer = name_has(pattern, "layer");
    if (by_layer && !layers.count) {
      fail(error,
           "%s needs named layers, and the script has none; draw on canvas:layer { name = \"blue\" "
           "}",
           pattern);
      status = STATUS_FAILED;
    }
    for (size_t k = 0; k < (by_layer ? layers.count : 1) && status == STATUS_OK; k++) {
      array_push(all, (Destination){i, by_layer ? layers.at[k] : NULL, {0}});
      if (!name_expand(pattern, recipe, array_last(all).layer, &array_last(all).name, error))
        status = STATUS_USAGE;
    }
  }
  array_free(&layers);
  return status;
}

static void free_destinations(Destinations *all) {
  for (size_t i = 0; i < all->count; i++) array_free(&all->at[i].name);
  array_free(all);
}

// A film holds the recipe of its first frame, and a book that of its first page, so a manifest
// heeds only the first note of each. A worker that checks its own picture cannot know that.
static void note_destination(const Job *job, const Destination *destination, const json_t *recipe,
                             Text *notes) {
  OutputKind kind = output_kind(job, job->outputs.at[destination->output]);
  json_int_t frame =
      json_integer_value(json_object_get(json_object_get(recipe, "moment"), "frame"));
  // An output is known by its name's address, which is the same in every fork of the job.
  char *owner =
      g_strdup_printf("%p %zu %lld %s", (const void *)job->outputs.at[destination->output],
                      kind == OUTPUT_BOOK ? 0 : job->index, kind == OUTPUT_STILL ? frame : 0,
                      destination->layer ? destination->layer : "");
  json_t *held = NULL;
  if (job->resumes && (job->is_dry_run || kind == OUTPUT_STILL))
    held = kind >= OUTPUT_PAGES ? book_recipe(job, kind, recipe) : json_copy((json_t *)recipe);
  if (held && kind == OUTPUT_VIDEO) recipe_set_last_frame(held, job->last_frame);
  json_object_del(held, "embedded"); // It is large, and the hashes stand for it.
  manifest_note_output(notes, destination->name.at, owner, held);
  json_decref(held);
  g_free(owner);
}

int destinations_note(const Job *job, const Scene *scene, const json_t *recipe, Text *notes,
                      Error *error) {
  Destinations all = {0};
  int status = list_destinations(job, scene, recipe, &all, error);
  for (size_t i = 0; i < all.count && status == STATUS_OK; i++)
    note_destination(job, &all.at[i], recipe, notes);
  free_destinations(&all);
  return status;
}

typedef struct {
  const char *name;
  Output output;
  OutFile file;
} Still;

// Rasters of one scene have the same pixels, and so do the images of vector files.
static bool paint_alike(const Still *a, const Still *b) {
  return a != b && a->output.format->is_raster == b->output.format->is_raster &&
         !g_strcmp0(a->output.picture.only_layer, b->output.picture.only_layer);
}

static void share_tiles(Still *stills, size_t count, size_t index, TileCache **tiles) {
  enum { MOST_BYTES = 256 << 20 };
  bool has_earlier = false, has_later = false;
  for (size_t i = 0; i < count; i++)
    *(i < index ? &has_earlier : &has_later) |= paint_alike(&stills[i], &stills[index]);
  if ((!has_earlier && !has_later) || stills[index].output.picture.tiles) return;
  if (!*tiles) *tiles = tile_cache_new(MOST_BYTES);
  tile_cache_set_read_only(*tiles, has_earlier);
  stills[index].output.picture.tiles = *tiles;
}

static bool write_all(Still *stills, size_t count, Error *error) {
  Preparations shared = {0};
  TileCache *tiles = NULL;
  bool ok = true;
  for (size_t i = 0; ok && i < count; i++) {
    progress_stretch((double)i / (double)count, (double)(i + 1) / (double)count);
    Still *still = &stills[i];
    if (count > 1) still->output.picture.preparations = &shared; // Alone, it frees them sooner.
    share_tiles(stills, count, i, &tiles);
    ok = outfile_open(&still->file, still->name, error) &&
         output_write(&still->output, &still->file, error) && outfile_finish(&still->file, error);
  }
  preparations_free(&shared);
  tile_cache_free(tiles);
  for (size_t i = 0; ok && i < count; i++) ok = outfile_publish(&stills[i].file, error);
  return ok;
}

int destinations_write(const Job *job, const Scene *scene, const json_t *recipe, Error *error) {
  Destinations all = {0};
  int status = list_destinations(job, scene, recipe, &all, error);
  bool has_layers = false;
  for (size_t i = 0; i < all.count; i++) has_layers |= all.at[i].layer != NULL;
  if (has_layers) plates_warn_of_strays(scene);
  Still *stills = NEW(Still, all.count);
  size_t count = 0;
  for (size_t i = 0; i < all.count && status == STATUS_OK; i++) {
    const char *pattern = job->outputs.at[all.at[i].output];
    if (output_kind(job, pattern) != OUTPUT_STILL) continue;
    stills[count] = (Still){.name = all.at[i].name.at, .file.descriptor = -1};
    if (!output_prepare(&stills[count++].output, job, scene, recipe, all.at[i].layer,
                        printing_format(&job->printing, pattern), error))
      status = STATUS_FAILED;
  }
  if (status == STATUS_OK && !write_all(stills, count, error)) status = STATUS_FAILED;
  for (size_t i = 0; i < count; i++) {
    outfile_close(&stills[i].file);
    output_free(&stills[i].output);
  }
  memory_free(stills);
  free_destinations(&all);
  return status;
}
