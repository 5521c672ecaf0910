#include "studio/view.h"

#include <unistd.h>

#include "job/output.h"
#include "job/recipe.h"
#include "job/render.h"
#include "print/picking.h"
#include "print/preflight.h"
#include "scene/outline.h"
#include "scene/window.h"

enum { COARSE_SHRINK = 3 };

static void write_description(int file, const json_t *description) {
  Text line = {0};
  recipe_print(description, false, &line);
  text_print(&line, "\n");
  outfile_write(&(OutFile){.descriptor = file}, line.at, line.count);
  array_free(&line);
}

static json_t *describe_place(const char *text) {
  Error place;
  fail(&place, "%s", text);
  error_take_place(&place);
  return json_pack("{ss% si}", "file", place.text, (size_t)place.file_length, "line", place.line);
}

static json_t *pick(const Scene *scene, const json_t *view) {
  Picked picked = scene_pick(scene, (Vec){number_in(view, "point", 0), number_in(view, "point", 1)},
                             clamp(number_in(view, "point", 2), 1e-6, 1e6));
  json_t *places = json_array();
  for (size_t i = 0; i < COUNT_OF(picked.places) && picked.places[i]; i++)
    json_array_append_new(places, describe_place(picked.places[i]));
  return places;
}

static json_t *draw_calls(const Scene *scene) {
  json_t *places = json_array();
  Map seen = {0};
  for (size_t i = 0; i < scene->layers.count; i++)
    for (size_t j = 0; j < scene->layers.at[i]->nodes.count; j++) {
      const Node *node = &scene->layers.at[i]->nodes.at[j];
      if (node->layer || !node->place || map_get(&seen, (uintptr_t)node->place) != NONE) continue;
      map_put(&seen, (uintptr_t)node->place, 0);
      json_array_append_new(places, describe_place(node->place));
    }
  map_free(&seen);
  return places;
}

static json_t *describe(const Drawing *drawing) {
  Script *script = drawing->live.script;
  const Scene *scene = script_scene(script);
  bool checks = asks(drawing->view, "checks");
  json_t *description = checks ? recipe_describe(script, drawing->run) : script_describe(script);
  if (checks && !scene->page.in_pixels)
    json_object_set_new(description, "findings",
                        preflight(scene, (PressSettings){.cmyk = drawing->job->printing.proofing}));
  json_object_set_new(description, "calls", draw_calls(scene));
  if (json_object_get(drawing->view, "point"))
    json_object_set_new(description, "picked", pick(scene, drawing->view));
  return description;
}

static bool write_picture(const Drawing *drawing, const Scene *scene, bool is_coarse,
                          Error *error) {
  Box sheet = page_sheet(&scene->page);
  double scale = lesser(number_in(drawing->view, "fit", 0) / box_width(sheet),
                        number_in(drawing->view, "fit", 1) / box_height(sheet));
  Job job = *drawing->job;
  job.resolution.pixels =
      (int)clamp(round(scale * box_size(sheet) / (is_coarse ? COARSE_SHRINK : 1)), 8, 8192);
  if (is_coarse || asks(drawing->view, "draft")) job.resolution.samples = SAMPLES_DRAFT;
  return output_send(&job, scene, NULL, &PNG_FORMAT,
                     is_coarse ? drawing->coarse_file : drawing->final_file, error);
}

static bool write_coarse(const Drawing *drawing, const Scene *scene, const json_t *description,
                         Error *error) {
  write_description(drawing->coarse_file, description);
  bool ok = write_picture(drawing, scene, true, error);
  if (ok) (void)!write(drawing->coarse_pipe[1], "", 1);
  return ok;
}

static bool write_view(const Drawing *drawing, Error *error) {
  const json_t *view = drawing->view;
  json_t *description = describe(drawing);
  const Scene *scene = script_scene(drawing->live.script);
  Box part = box_intersection(page_sheet(&scene->page),
                              (Box){number_in(view, "part", 0), number_in(view, "part", 1),
                                    number_in(view, "part", 2), number_in(view, "part", 3)});
  const char *place = json_string_value(json_object_get(view, "outline"));
  Scene *outlines =
      place ? scene_outline(scene, place, clamp(number_in(view, "pen", 0), 1e-6, 1e6)) : NULL;
  if (outlines) scene = outlines;
  Scene *window =
      box_width(part) > 1e-6 && box_height(part) > 1e-6 ? scene_window(scene, part) : NULL;
  if (window) scene = window;
  write_description(drawing->final_file, description);
  bool ok = !json_object_get(view, "fit") ||
            ((!drawing->begins_coarse || write_coarse(drawing, scene, description, error)) &&
             write_picture(drawing, scene, false, error));
  scene_free(window);
  scene_free(outlines);
  json_decref(description);
  return ok;
}

// A seed that ends early still shows its traits, so that they can be changed.
static int explain(const Drawing *drawing, int status, const Error *error) {
  if (status != STATUS_REJECTED && status != STATUS_UNWANTED) return complain(error, status);
  json_t *description = script_describe(drawing->live.script);
  json_object_set_new(description, "rejected", json_string(error->text));
  write_description(drawing->final_file, description);
  json_decref(description);
  return status;
}

int view_draw(void *context) {
  const Drawing *drawing = context;
  Script *script = drawing->live.script;
  if (drawing->live.status != STATUS_OK)
    return explain(drawing, drawing->live.status, &drawing->live.error);
  drawing->job->last_frame = drawing->frame;
  Error error;
  int status = job_finish_still(drawing->job, script, &error);
  if (status != STATUS_OK) return explain(drawing, status, &error);
  return write_view(drawing, &error) ? STATUS_OK : complain(&error, STATUS_FAILED);
}
