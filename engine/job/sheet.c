#include "job/sheet.h"

#include <glib.h>

#include "base/version.h"
#include "import/image.h"
#include "job/census.h"
#include "job/destinations.h"
#include "job/manifest.h"
#include "job/output.h"
#include "job/recipe.h"
#include "job/render.h"
#include "job/settle.h"
#include "print/label.h"
#include "scene/window.h"

enum { MOST_THUMBNAILS = 2500, USUAL_PIXELS = 3000 };

// In millimetres: the sheet's long side. In thumbnails: the room beside one, and below it.
static const double LONG_SIDE = 420, GUTTER = 0.06, CAPTION = 0.15;

// In thumbnails, the size of the type that lists traits. In that size, about a letter's width.
static const double TRAIT_TYPE = 0.042, LETTER = 0.56;

json_t *sweep_parse(const char *text, int steps, Error *error) {
  const char *values = strchr(text, '='), *dots = values ? strstr(values, "..") : NULL;
  json_t *sweep = values && values > text ? json_pack("[s%]", text, (size_t)(values - text)) : NULL;
  char **parts = g_strsplit(sweep ? values + 1 : "", dots ? ".." : ",", -1), *ends[2] = {"?", "?"};
  bool is_range = dots && g_strv_length(parts) == 2 && *parts[0] && *parts[1];
  double from = is_range ? strtod(parts[0], &ends[0]) : 0,
         to = is_range ? strtod(parts[1], &ends[1]) : 0;
  if (!*ends[0] && !*ends[1] && isfinite(to - from)) {
    // Whole ends far enough apart keep the values whole.
    bool is_whole = !strpbrk(parts[0], ".") && !strpbrk(parts[1], ".") &&
                    fabs(to - from) + 1 >= (steps ? steps : 4);
    if (!steps) steps = is_whole && fabs(to - from) < 36 ? (int)fabs(to - from) + 1 : 12;
    for (int i = 0; i < steps; i++) {
      double value = lerp(from, to, steps > 1 ? i / (steps - 1.0) : 0);
      json_array_append_new(
          sweep, json_sprintf(i % (steps - 1 + (steps == 1)) && !is_whole ? "%.4g" : "%.15g",
                              is_whole ? round(value) : value));
    }
  }
  for (char **part = parts; !dots && *part; part++)
    json_array_append_new(sweep, json_string(*part));
  g_strfreev(parts);
  if (json_array_size(sweep) > 1) return sweep;
  json_decref(sweep);
  fail(error, "--sweep takes NAME=A..B or NAME=a,b,c, not '%s'", text);
  return NULL;
}

static json_t *list_variants(const Job *job, const json_t *sweep) {
  json_t *variants = json_array();
  for (size_t i = 0; i < json_array_size(job->seeds); i++) {
    json_t *seed = json_array_get(job->seeds, i);
    if (!sweep) json_array_append_new(variants, json_pack("{sO}", "seed", seed));
    for (size_t k = 1; k < json_array_size(sweep); k++)
      json_array_append_new(variants, json_pack("{sO s{sO}}", "seed", seed, "set",
                                                json_string_value(json_array_get(sweep, 0)),
                                                json_array_get(sweep, k)));
  }
  return variants;
}

// Notes of what it read, and a NUL; its traits as JSON; and a PNG.
static int send_thumbnail(const Job *job, Script *script, Error *error) {
  int status = job_finish_still(job, script, error);
  if (status != STATUS_OK) return status;
  settle_send_inputs(job, script);
  outfile_write(&(OutFile){.descriptor = job->memfile}, "", 1);
  json_t *description = script_describe(script), *traits = recipe_ordered_traits(description);
  json_dumpfd(traits, job->memfile, JSON_COMPACT);
  json_decref(traits);
  json_decref(description);
  return output_send(job, script_scene(script), NULL, &PNG_FORMAT, job->memfile, error)
             ? STATUS_OK
             : STATUS_FAILED;
}

typedef struct {
  const json_t *variant;
  int status;
  Bitmap *bitmap; // NULL unless the status is STATUS_OK.
  json_t *traits;
} Thumbnail;

typedef struct {
  ARRAY(Thumbnail) all;
  const json_t *variants;
  Text inputs; // Notes of what all the seeds read.
  size_t delivered;
  bool keeps_gaps; // In a sweep, a rejected picture keeps its place.
} Thumbnails;

static bool keep_thumbnail(void *context, int status, const Text *memfile) {
  Thumbnails *thumbnails = context;
  Thumbnail made = {json_array_get(thumbnails->variants, thumbnails->delivered++), status, NULL,
                    NULL};
  json_error_t end;
  size_t at = manifest_notes_size(memfile);
  if (at) text_add(&thumbnails->inputs, memfile->at, at);
  if (status == STATUS_OK) {
    at++;
    made.traits = json_loadb(memfile->at + at, memfile->count - at, JSON_DISABLE_EOF_CHECK, &end);
    at += (size_t)end.position;
    made.bitmap = image_decode((const uint8_t *)memfile->at + at, memfile->count - at, &(Error){0});
  }
  if (status != STATUS_REJECTED || thumbnails->keeps_gaps) array_push(&thumbnails->all, made);
  return true;
}

// Lines of about `letters` letters. Free them with g_strfreev.
static char **trait_lines(json_t *traits, double letters) {
  Text text = {0};
  text_add(&text, "", 0);
  const char *name = NULL;
  json_t *value = NULL;
  double used = 0;
  json_object_foreach(traits, name, value) {
    json_t *shown =
        json_is_real(value) ? json_sprintf("%.4g", json_real_value(value)) : trait_text(value);
    char *whole = g_strdelimit(g_strconcat(name, " ", json_string_value(shown), NULL), "\n", ' ');
    double length = lesser(letters, (double)g_utf8_strlen(whole, -1));
    bool breaks = used > 0 && used + 2 + length > letters;
    text_print(&text, "%s", breaks ? "\n" : used > 0 ? ", " : "");
    text_add(&text, whole, (size_t)(g_utf8_offset_to_pointer(whole, (glong)length) - whole));
    used = breaks || used == 0 ? length : used + 2 + length;
    g_free(whole);
    json_decref(shown);
  }
  char **lines = g_strsplit(text.at, "\n", -1);
  array_free(&text);
  return lines;
}

static void add_caption(Scene *scene, const Thumbnail *thumbnail, bool with_seed, Vec at,
                        double size) {
  const json_t *variant = thumbnail->variant;
  bool failed = !thumbnail->bitmap;
  Text text = {0};
  const json_t *seed = json_object_get(variant, "seed");
  text_add(&text, "", 0);
  if (with_seed && json_is_string(seed))
    text_print(&text, "%s   ", json_string_value(seed));
  else if (with_seed)
    text_print(&text, "%lld   ", json_integer_value(seed));
  const char *name = NULL;
  json_t *value = NULL;
  json_object_foreach(json_object_get(variant, "set"), name, value)
      text_print(&text, "%s = %s   ", name, json_string_value(value));
  if (failed) text_print(&text, "%s", thumbnail->status == STATUS_REJECTED ? "rejected" : "failed");
  scene_add_label(scene, text.at, at, size, 0, failed ? 0xc0392bff : 0x33363aff);
  array_free(&text);
}

static Scene *lay_out(const Job *job, const Thumbnail *thumbnails, size_t count, size_t cols) {
  Vec cell = {0, 0};
  for (size_t i = 0; i < count; i++)
    if (thumbnails[i].bitmap)
      cell = (Vec){greater(cell.x, (double)thumbnails[i].bitmap->width),
                   greater(cell.y, (double)thumbnails[i].bitmap->height)};
  if (cell.x == 0) return NULL;
  size_t rows = (count + cols - 1) / cols;
  double unit = greater(cell.x, cell.y), margin = 0.2 * unit, most_lines = 0,
         letters = greater(8, cell.x / (LETTER * TRAIT_TYPE * unit));
  for (size_t i = 0; i < count; i++) {
    char **lines = trait_lines(thumbnails[i].traits, letters);
    most_lines = greater(most_lines, g_strv_length(lines));
    g_strfreev(lines);
  }
  Vec pitch = {cell.x + GUTTER * unit, cell.y + (CAPTION + 1.3 * TRAIT_TYPE * most_lines) * unit};
  Vec size = {pitch.x * (double)cols - GUTTER * unit + 2 * margin,
              pitch.y * (double)rows + 2 * margin};
  double scale = LONG_SIDE / greater(size.x, size.y), type = lesser(0.055 * unit * scale, 5);
  Scene *scene = scene_new(
      (Page){.width = size.x * scale, .height = size.y * scale, .background = 0xf6f5f2ff});
  scene_add_label(scene, path_name(job->script), (Vec){margin * scale, 0.75 * margin * scale},
                  1.2 * type, 0, 0x8a8d91ff);
  for (size_t i = 0; i < count; i++) {
    const Bitmap *bitmap = thumbnails[i].bitmap;
    size_t row = i / cols;
    Vec corner = vec_scale(
        (Vec){margin + pitch.x * (double)(i % cols), 1.2 * margin + pitch.y * (double)row}, scale);
    Box box = box_between(
        corner,
        vec_step(corner, bitmap ? (Vec){(double)bitmap->width, (double)bitmap->height} : cell,
                 scale));
    scene_add_box(scene, box_grown(box, 0.002 * unit * scale), paint_solid(0xd5d4d0ff));
    scene_add_box(scene, box, paint_solid(0xffffffff));
    if (bitmap) scene_add_box(scene, box, bitmap_paint(bitmap, box));
    Vec at = {box.left, box.bottom + 1.4 * type};
    add_caption(scene, &thumbnails[i],
                json_array_size(job->seeds) > 1 || !json_object_get(thumbnails[i].variant, "set"),
                at, type);
    char **lines = trait_lines(thumbnails[i].traits, letters);
    double small = lesser(TRAIT_TYPE * unit * scale, 4);
    for (char **line = lines; *line; line++)
      scene_add_label(scene, *line, (Vec){at.x, at.y += 1.3 * small}, small, 0, 0x6b6e73ff);
    g_strfreev(lines);
  }
  return scene;
}

static int write_sheet(Job job, const Scene *scene, Error *error) {
  json_t *recipe = json_pack("{si ss sb s{ss?} sO}", "format", RECIPE_FORMAT, "version",
                             CRAZE_VERSION, "sheet", true, "script", "name",
                             g_utf8_validate(job.script, -1, NULL) ? path_name(job.script) : NULL,
                             "seeds", job.seeds);
  job.seeds = NULL;
  int status = settle_picture(&job, NULL, scene, recipe, error);
  if (status == STATUS_OK) status = destinations_write(&job, scene, recipe, error);
  json_decref(recipe);
  return status;
}

int job_sheet(const Job *job, const json_t *sweep) {
  Error error;
  size_t seeds = json_array_size(job->seeds), values = sweep ? json_array_size(sweep) - 1 : 1;
  if (seeds * values > MOST_THUMBNAILS) {
    fail(&error, "a sheet holds at most %d pictures, and this would have %zu; use fewer seeds",
         MOST_THUMBNAILS, seeds * values);
    return complain(&error, STATUS_USAGE);
  }
  size_t cols = seeds > 1 && sweep ? values : (size_t)ceil(sqrt((double)(seeds * values)));
  Job sheet = *job, each = *job;
  if (job->resolution.dpi == 0 && !job->resolution.pixels) sheet.resolution.pixels = USUAL_PIXELS;
  double pixels =
      sheet.resolution.pixels ? sheet.resolution.pixels : job->resolution.dpi * LONG_SIDE / 25.4;
  each.resolution = (Resolution){
      .pixels = (int)clamp(pixels / greater((double)cols, (double)(sweep ? seeds : 1)), 8, 8000),
      .samples = job->resolution.samples};
  json_t *variants = list_variants(job, sweep);
  Thumbnails thumbnails = {.variants = variants, .keeps_gaps = sweep};
  text_add(&thumbnails.inputs, job->inputs.at, job->inputs.count);
  int status = job_run(&each, &(Batching){.variants = variants,
                                          .action = send_thumbnail,
                                          .instead = settle_send_inputs,
                                          .gather = keep_thumbnail,
                                          .context = &thumbnails});
  if (!sweep) cols = (size_t)ceil(sqrt((double)thumbnails.all.count));
  Scene *scene =
      status == STATUS_USAGE ? NULL : lay_out(job, thumbnails.all.at, thumbnails.all.count, cols);
  if (!scene && status == STATUS_OK) status = job_refuse_nothing();
  sheet.inputs = thumbnails.inputs;
  int written = scene ? write_sheet(sheet, scene, &error) : STATUS_OK;
  scene_free(scene);
  for (size_t i = 0; i < thumbnails.all.count; i++) {
    object_drop(thumbnails.all.at[i].bitmap);
    json_decref(thumbnails.all.at[i].traits);
  }
  array_free(&thumbnails.all);
  array_free(&thumbnails.inputs);
  json_decref(variants);
  return written == STATUS_OK ? status : complain(&error, written);
}
