#include "job/sheet.h"

#include <glib.h>

#include "base/version.h"
#include "import/image.h"
#include "job/destinations.h"
#include "job/output.h"
#include "job/recipe.h"
#include "job/render.h"
#include "print/label.h"
#include "scene/window.h"

enum { MOST_THUMBNAILS = 2500, USUAL_PIXELS = 3000 };

// In millimetres: the sheet's long side. In thumbnails: the room beside one, and below it.
static const double LONG_SIDE = 420, GUTTER = 0.06, CAPTION = 0.15;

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

static int send_thumbnail(const Job *job, Script *script, Error *error) {
  int status = job_finish_still(job, script, error);
  if (status == STATUS_OK &&
      !output_send(job, script_scene(script), NULL, &PNG_FORMAT, job->memfile, error))
    status = STATUS_FAILED;
  return status;
}

typedef ARRAY(Bitmap *) Thumbnails;

static void keep_thumbnail(void *context, const Text *png) {
  array_push((Thumbnails *)context,
             png ? image_decode((const uint8_t *)png->at, png->count, &(Error){0}) : NULL);
}

static void add_caption(Scene *scene, const json_t *variant, bool with_seed, bool failed, Vec at,
                        double size) {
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
  if (failed) text_print(&text, "failed");
  scene_add_label(scene, text.at, at, size, 0, failed ? 0xc0392bff : 0x33363aff);
  array_free(&text);
}

static Scene *lay_out(const Job *job, const json_t *variants, const Thumbnails *thumbnails,
                      size_t cols) {
  Vec cell = {0, 0};
  for (size_t i = 0; i < thumbnails->count; i++)
    if (thumbnails->at[i])
      cell = (Vec){greater(cell.x, (double)thumbnails->at[i]->width),
                   greater(cell.y, (double)thumbnails->at[i]->height)};
  if (cell.x == 0) return NULL;
  size_t rows = (thumbnails->count + cols - 1) / cols;
  double unit = greater(cell.x, cell.y), margin = 0.2 * unit;
  Vec pitch = {cell.x + GUTTER * unit, cell.y + CAPTION * unit};
  Vec size = {pitch.x * (double)cols - GUTTER * unit + 2 * margin,
              pitch.y * (double)rows + 2 * margin};
  double scale = LONG_SIDE / greater(size.x, size.y), type = lesser(0.055 * unit * scale, 5);
  Scene *scene = scene_new(
      (Page){.width = size.x * scale, .height = size.y * scale, .background = 0xf6f5f2ff});
  scene_add_label(scene, path_name(job->script), (Vec){margin * scale, 0.75 * margin * scale},
                  1.2 * type, 0, 0x8a8d91ff);
  for (size_t i = 0; i < thumbnails->count; i++) {
    const Bitmap *bitmap = thumbnails->at[i];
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
    const json_t *variant = json_array_get(variants, i);
    add_caption(scene, variant, json_array_size(job->seeds) > 1 || !json_object_get(variant, "set"),
                !bitmap, (Vec){box.left, box.bottom + 1.4 * type}, type);
  }
  return scene;
}

static int write_sheet(Job job, const Scene *scene, Error *error) {
  json_t *recipe = json_pack("{si ss sb s{ss?} sO}", "format", RECIPE_FORMAT, "version",
                             CRAZE_VERSION, "sheet", true, "script", "name",
                             g_utf8_validate(job.script, -1, NULL) ? path_name(job.script) : NULL,
                             "seeds", job.seeds);
  job.seeds = NULL;
  int status = destinations_write(&job, scene, recipe, error);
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
  Thumbnails thumbnails = {0};
  int status = job_run(&each, &(Batching){.variants = variants,
                                          .action = send_thumbnail,
                                          .gather = keep_thumbnail,
                                          .context = &thumbnails});
  Scene *scene = status == STATUS_USAGE ? NULL : lay_out(job, variants, &thumbnails, cols);
  int written = scene ? write_sheet(sheet, scene, &error) : STATUS_OK;
  scene_free(scene);
  for (size_t i = 0; i < thumbnails.count; i++) object_drop(thumbnails.at[i]);
  array_free(&thumbnails);
  json_decref(variants);
  return written == STATUS_OK ? status : complain(&error, written);
}
