// A still is written by the worker itself, and each frame by a fork of it. The frames of a
// simulation build on each other, so the worker writes those too.
#include "job/render.h"

#include "job/book.h"
#include "job/destinations.h"
#include "job/names.h"
#include "job/output.h"
#include "job/recipe.h"
#include "job/settle.h"
#include "render/formats/video.h"
#include "render/raster/batches.h"

// A film of a page in millimetres would otherwise be as large as its print.
enum { USUAL_VIDEO_PIXELS = 1080 };

static bool any_name_has(const Job *job, const char *placeholder) {
  for (size_t i = 0; i < job->outputs.count; i++)
    if (name_has(job->outputs.at[i], placeholder)) return true;
  return false;
}

bool job_wants_every_frame(const Job *job) {
  return !job->first_frame && isnan(job->time) &&
         (any_name_has(job, "frame") || job->has_pages || destinations_include(job, OUTPUT_VIDEO));
}

static int refuse_no_canvas(const Job *job, Error *error) {
  fail(error,
       "%s: the script made no canvas; begin with: local canvas = craze.canvas { size = \"A3\" }",
       job->script);
  return STATUS_FAILED;
}

int job_finish_still(const Job *job, Script *script, Error *error) {
  return script_scene(script) ? script_finish(script, job->last_frame, job->time, error)
                              : refuse_no_canvas(job, error);
}

// A picture whose name holds its number is part of an edition, even if the script never asked.
static void add_edition(const Job *job, json_t *recipe) {
  json_t *edition = json_object_get(job->settings, "edition");
  bool is_named = any_name_has(job, "number");
  if (json_is_object(edition) && (is_named || job->is_numbered || job->recalled))
    json_object_set(recipe, "edition", edition);
  else if (is_named)
    json_object_set_new(recipe, "edition", json_pack("{si si}", "number", 1, "size", 1));
}

static json_t *given_number(double number) {
  return number > 0 ? json_sprintf("%.10g", number) : NULL;
}

static json_t *given_profile(const CmykProfile *cmyk) {
  if (!cmyk) return NULL;
  char *sum = g_compute_checksum_for_data(G_CHECKSUM_SHA256, (const guchar *)cmyk->profile.at,
                                          cmyk->profile.count);
  json_t *text = json_string(sum);
  g_free(sum);
  return text;
}

// What makes another file of the same artwork, so that --resume can tell a proof from a print.
static json_t *flags_of(const Job *job) {
  const Printing *print = &job->printing;
  const Box *crop = &print->crop;
  return json_pack(
      "{so* so* so* so* so* so* sO* sO* sO* sO* so* so* ss* ss* ss* ss* so* so*}", "--dpi",
      given_number(job->resolution.dpi), "--pixels", given_number(job->resolution.pixels),
      "--samples", given_number(job->resolution.samples), "--quality", given_number(print->quality),
      "--depth", job->printing.depth == 16 ? json_integer(16) : NULL, "--crop",
      box_width(*crop) > 0 ? json_sprintf("%.10g,%.10g,%.10g,%.10g", crop->left, crop->top,
                                          box_width(*crop), box_height(*crop))
                           : NULL,
      "--embed", job->embeds ? json_true() : NULL, "--marks", print->marks ? json_true() : NULL,
      "--plates", print->plates ? json_true() : NULL, "--plot", print->plot ? json_true() : NULL,
      "--profile", given_profile(print->cmyk), "--proof", given_profile(print->proofing), "--black",
      print->black, "--intent", print->intent, "--tile", print->tile, "--pens", print->pens,
      "--overlap", given_number(print->overlap), "--hatch", given_number(print->hatch));
}

static json_t *recipe_for(const Job *job, Script *script) {
  json_t *recipe = recipe_of(script, job->settings);
  add_edition(job, recipe);
  if (job->printing.paper) json_object_set_new(recipe, "paper", json_string(job->printing.paper));
  json_object_set_new(recipe, "flags", flags_of(job));
  return recipe;
}

static int write_pictures(const Job *job, Script *script, Error *error) {
  json_t *recipe = recipe_for(job, script);
  const json_t *recorded = json_object_get(job->recalled, "digest");
  if (recorded && !json_equal(recorded, json_object_get(recipe, "digest"))) {
    Text reasons = {0};
    recipe_compare(job->recalled, recipe, &reasons);
    warn("the digest differs from the picture's, so this is not quite the same artwork: %s",
         reasons.at);
    array_free(&reasons);
  }
  int status = settle_picture(job, script_inputs(script), script_scene(script), recipe, error);
  if (status == STATUS_OK && !job->is_dry_run)
    status = destinations_write(job, script_scene(script), recipe, error);
  if (status == STATUS_OK && !job->is_dry_run && destinations_gather_pdfs(job) &&
      !output_send(job, script_scene(script), recipe, &PDF_FORMAT, job->memfile, error))
    status = STATUS_FAILED;
  json_decref(recipe);
  return status;
}

typedef struct {
  const Job *job;
  Script *script;
  json_t *names; // What output names hold, before any frame is drawn.
  ARRAY(long) numbers;
  ARRAY(VideoWriter) videos;
  Pdfs pages;
  BatchCache *batches;
  int status;
  Error *error;
} Frames;

// Beside a film or a sequence, a still without {frame} in its name shows the last frame.
static int write_frame(void *context, size_t index, int memfile) {
  const Frames *frames = context;
  Job job = *frames->job;
  bool is_last = index + 1 == frames->numbers.count;
  memset(&job.outputs, 0, sizeof job.outputs);
  for (size_t i = 0; i < frames->job->outputs.count; i++) {
    const char *name = frames->job->outputs.at[i];
    if (is_last || job.has_pages || name_has(name, "frame") || video_is_named(name))
      array_push(&job.outputs, name);
  }
  // The last frame may also be written as a still. Without cached pixels, it matches a still that
  // is rendered alone.
  job.batches = is_last ? NULL : frames->batches;
  job.memfile = memfile;
  Error error;
  int status = script_finish(frames->script, frames->numbers.at[index], NAN, &error);
  if (status == STATUS_OK) status = write_pictures(&job, frames->script, &error);
  if (status == STATUS_OK && frames->videos.count) {
    const Scene *scene = script_scene(frames->script);
    json_t *recipe = index ? NULL : recipe_for(&job, frames->script);
    if (recipe) recipe_set_last_frame(recipe, job.last_frame);
    if (!scene->page.in_pixels && job.resolution.dpi == 0 && !job.resolution.pixels)
      job.resolution.pixels = USUAL_VIDEO_PIXELS;
    job.batches = frames->batches;
    job.printing = (Printing){.crop = job.printing.crop,
                              .paper = job.printing.paper,
                              .paper_size = job.printing.paper_size};
    if (!output_send(&job, scene, recipe, &PNG_FORMAT, memfile, &error)) status = STATUS_FAILED;
    json_decref(recipe);
  }
  if (status == STATUS_REJECTED && json_array_size(job.seeds) == 1)
    job_explain_rejection(&job, &error);
  if (frames->batches) batch_cache_sweep(frames->batches);
  array_free(&job.outputs);
  return status == STATUS_FAILED || status == STATUS_USAGE ? complain(&error, status) : status;
}

static bool gather_frame(void *context, size_t index, int status, const Text *png) {
  (void)index;
  Frames *frames = context;
  if (frames->job->is_dry_run) // The frame left notes in place of a PNG.
    outfile_write(&(OutFile){.descriptor = frames->job->memfile}, png->at, png->count);
  else if (!frames->videos.count) // Or else a PDF, if one is gathered.
    book_add(&frames->pages, png);
  for (size_t i = 0; i < frames->videos.count && status == STATUS_OK; i++)
    if (!video_add(&frames->videos.at[i], png->at, png->count, frames->error))
      status = STATUS_FAILED;
  return (frames->status = status) == STATUS_OK;
}

static bool needs_all_frames(const Job *job) {
  return destinations_include(job, OUTPUT_VIDEO) ||
         (job->has_pages && destinations_gather_pdfs(job));
}

static bool has_several_frames(const Job *job) {
  return job_wants_every_frame(job) || job->last_frame > job->first_frame;
}

// --part must decide before the script has run, so it shares a book out by its seeds.
static bool shares_frames(const Job *job) {
  return any_name_has(job, "frame") && has_several_frames(job) &&
         !destinations_include(job, OUTPUT_VIDEO);
}

static void name_frame(const Job *job, json_t *names, json_int_t number) {
  json_object_set_new(names, "moment",
                      json_pack("{sI so*}", "frame", number, "page",
                                job->has_pages && number > 0 ? json_integer(number) : NULL));
}

// Unless one file needs them all, the frames of other parts and those that are done are left out.
static void list_frames(Frames *frames, long first, long last) {
  const Job *job = frames->job;
  size_t parts = shares_frames(job) ? (size_t)job->parts : 1;
  for (long number = first; number <= last; number++) {
    name_frame(job, frames->names, number);
    bool is_mine = (job->index + (size_t)(number - first)) % parts == (size_t)job->part % parts;
    if (needs_all_frames(job) ||
        (is_mine && !destinations_finished(job, OUTPUT_STILL, frames->names)))
      array_push(&frames->numbers, number);
  }
}

static void open_videos(Frames *frames) {
  const Job *job = frames->job;
  double fps =
      json_number_value(json_object_get(json_object_get(frames->names, "animation"), "fps"));
  for (size_t i = 0; i < job->outputs.count && frames->status == STATUS_OK; i++) {
    if (output_kind(job, job->outputs.at[i]) != OUTPUT_VIDEO) continue;
    Text name = {0};
    if (name_expand(job->outputs.at[i], frames->names, NULL, &name, frames->error)) {
      array_push(&frames->videos, (VideoWriter){0});
      if (!video_open(&array_last(&frames->videos), name.at, fps > 0 ? fps : 1,
                      (uint32_t)frames->numbers.count, frames->error))
        frames->status = STATUS_FAILED;
    } else {
      frames->status = STATUS_USAGE;
    }
    array_free(&name);
  }
}

static int write_frames(const Job *job, Script *script, json_t *names, long first, long last,
                        Error *error) {
  Frames frames = {.job = job, .script = script, .names = names, .error = error};
  list_frames(&frames, first, last);
  if (!job->is_dry_run) open_videos(&frames);
  script_share_warnings(script);
  if (script_is_simulation(script)) frames.batches = batch_cache_new(job_batch_bytes(job));
  if (frames.status == STATUS_OK)
    (frames.batches ? pool_run_here : pool_run)(frames.numbers.count, write_frame, gather_frame,
                                                &frames);
  batch_cache_free(frames.batches);
  for (size_t i = 0; i < frames.videos.count; i++) {
    VideoWriter *video = &frames.videos.at[i];
    if (frames.status == STATUS_OK &&
        !(video_finish(video, error) && outfile_publish(&video->file, error)))
      frames.status = STATUS_FAILED;
    video_close(video);
  }
  if (frames.status == STATUS_OK && frames.pages.count && destinations_include(job, OUTPUT_BOOK))
    frames.status = book_send(job, &frames.pages);
  if (frames.status == STATUS_OK && frames.pages.count)
    frames.status = book_write(job, OUTPUT_PAGES, &frames.pages);
  pdfs_free(&frames.pages);
  array_free(&frames.videos);
  array_free(&frames.numbers);
  return frames.status;
}

static bool is_done(const Job *job, const json_t *names) {
  bool is_sequence = has_several_frames(job) && !destinations_include(job, OUTPUT_VIDEO) &&
                     destinations_include(job, OUTPUT_STILL);
  return !is_sequence && !destinations_include(job, OUTPUT_BOOK) &&
         destinations_finished(job, OUTPUT_STILL, names) &&
         destinations_finished(job, OUTPUT_PAGES, names) &&
         destinations_finished(job, OUTPUT_VIDEO, names);
}

static int render(const Job *job, Script *script, Error *error) {
  if (!script_scene(script)) return refuse_no_canvas(job, error);
  if (!destinations_check(job, error)) return STATUS_USAGE;
  json_t *names = script_describe(script);
  json_object_set(names, "seed", json_object_get(job->settings, "seed"));
  add_edition(job, names);
  script_hide_folders(script, names);
  long count = script_frame_count(script) ? script_frame_count(script) : 1;
  long first = job->first_frame ? job->first_frame : 1,
       last = job->last_frame ? job->last_frame : count;
  name_frame(job, names, isnan(job->time) ? last : -1);
  int status = STATUS_OK;
  // A frame that does not exist fails at once, before the others are made.
  bool is_moving =
      (has_several_frames(job) || destinations_include(job, OUTPUT_VIDEO)) && last <= count;
  if (is_done(job, names))
    status = STATUS_OK;
  else if (is_moving)
    status = write_frames(job, script, names, first, last, error);
  else if ((status = job_finish_still(job, script, error)) == STATUS_OK)
    status = write_pictures(job, script, error);
  json_decref(names);
  return status;
}

static bool skips(const Job *job) {
  if (!shares_frames(job) && job->index % (size_t)job->parts != (size_t)job->part) return true;
  json_t *names = json_pack("{sO s{si}}", "seed", json_object_get(job->settings, "seed"), "moment",
                            "frame", -1);
  if (job->is_numbered && !job->owns_number) add_edition(job, names);
  bool done = is_done(job, names);
  json_decref(names);
  return done;
}

static bool gather_page(void *context, int status, const Text *pdf) {
  if (status == STATUS_OK) book_add(context, pdf);
  return true;
}

int job_refuse_nothing(void) {
  Error error;
  fail(&error, "every seed was rejected, so there is nothing to write; see why with craze traits");
  return complain(&error, STATUS_FAILED);
}

int job_render(Job *job) {
  Pdfs pages = {0};
  Batching batching = {.action = render, .skips = skips, .gather = gather_page, .context = &pages};
  // A film takes its name only after its last frame, so it counts as one picture.
  bool is_sequence = has_several_frames(job) && destinations_include(job, OUTPUT_STILL);
  is_sequence |= any_name_has(job, "page");
  int status = settle_job(job, &batching, json_array_size(job->seeds) > 1 || is_sequence);
  if (status == STATUS_OK) status = job_run(job, &batching);
  g_clear_pointer(&job->finished, g_hash_table_unref);
  if (status == STATUS_OK && pages.count) status = book_write(job, OUTPUT_BOOK, &pages);
  if (status == STATUS_OK && !pages.count && destinations_include(job, OUTPUT_BOOK))
    status = job_refuse_nothing();
  pdfs_free(&pages);
  return status;
}
