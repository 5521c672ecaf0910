#include "studio/preview.h"

#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/report.h"
#include "bind/reuse.h"
#include "job/live.h"
#include "job/output.h"
#include "job/recipe.h"
#include "job/render.h"
#include "os/system.h"
#include "os/watch.h"
#include "print/picking.h"
#include "print/preflight.h"
#include "scene/changes.h"
#include "scene/outline.h"
#include "scene/window.h"

enum { COARSE_SHRINK = 3, TILE_BYTES = 48 << 20 };

typedef struct {
  Job *job;
  ScriptRun live;
  json_t *run;  // The settings of `live`.
  json_t *kept; // The recipe of the picture whose sources it uses, or NULL.
  // By descriptor: the length of what the script's top level wrote to standard output and error.
  off_t top_level_said[STDERR_FILENO + 1];
  const json_t *view;
  bool begins_coarse;
  Map drawn_marks; // Those of the last sharp picture.
  // The fork that draws the view leaves its replies in these, and writes to the pipe after the
  // first.
  int coarse_file, final_file, coarse_pipe[2];
} Drawing;

// The next request, or NULL at the end. It reads no further, so poll can tell of more.
static json_t *read_request(void) {
  Text line = {0};
  char letter = 0;
  while (read(STDIN_FILENO, &letter, 1) == 1 && (letter != '\n' || !line.count))
    if (line.count || letter == '{') text_add(&line, &letter, 1);
  json_t *value = line.count ? json_loads(line.at, 0, NULL) : NULL;
  array_free(&line);
  return value;
}

static double number_in(const json_t *view, const char *name, size_t index) {
  const json_t *value = json_object_get(view, name);
  return json_number_value(json_is_array(value) ? json_array_get(value, index) : value);
}

static bool asks(const json_t *view, const char *name) {
  return json_is_true(json_object_get(view, name));
}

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

static int draw(void *context) {
  const Drawing *drawing = context;
  Script *script = drawing->live.script;
  if (drawing->live.status != STATUS_OK)
    return explain(drawing, drawing->live.status, &drawing->live.error);
  drawing->job->last_frame =
      (long)clamp(number_in(drawing->view, "frame", 0), 0, (double)script_frame_count(script));
  Error error;
  int status = job_finish_still(drawing->job, script, &error);
  if (status != STATUS_OK) return explain(drawing, status, &error);
  return write_view(drawing, &error) ? STATUS_OK : complain(&error, STATUS_FAILED);
}

// False when the server has gone.
static bool send_reply(Outcome outcome, int file) {
  bool has_more = outcome == REPLY_DONE || outcome == REPLY_COARSE || outcome == REPLY_REJECTED ||
                  outcome == REPLY_UNWANTED;
  Text bytes = has_more ? memfile_read(file) : (Text){0};
  OutFile socket = {.descriptor = STDIN_FILENO};
  outfile_write(&socket, &(Reply){outcome, bytes.count}, sizeof(Reply));
  outfile_write(&socket, bytes.at, bytes.count);
  array_free(&bytes);
  return !socket.failure;
}

static Outcome await_view(Drawing *drawing) {
  Child child = process_start(draw, drawing);
  struct pollfd waits[] = {
      {child.ended, POLLIN, 0}, {STDIN_FILENO, POLLIN, 0}, {drawing->coarse_pipe[0], POLLIN, 0}};
  script_preload(); // For the next run, while there is nothing else to do.
  poll(waits, COUNT_OF(waits), -1);
  if (waits[2].revents && !waits[0].revents) {
    send_reply(REPLY_COARSE, drawing->coarse_file);
    poll(waits, 2, -1);
  }
  if (!waits[0].revents) {
    process_cancel(&child);
    return REPLY_CANCELLED;
  }
  int status = process_await(&child);
  return status == STATUS_OK         ? REPLY_DONE
         : status == STATUS_REJECTED ? REPLY_REJECTED
         : status == STATUS_UNWANTED ? REPLY_UNWANTED
                                     : REPLY_FAILED;
}

static void rewind_streams(const Drawing *drawing) {
  for (int stream = STDOUT_FILENO; stream <= STDERR_FILENO; stream++)
    if (!ftruncate(stream, drawing->top_level_said[stream]))
      lseek(stream, drawing->top_level_said[stream], SEEK_SET);
}

static Outcome run_script(Drawing *drawing, json_t *run) {
  json_decref(g_steal_pointer(&drawing->run));
  json_decref(g_steal_pointer(&drawing->kept));
  memset(drawing->top_level_said, 0, sizeof drawing->top_level_said);
  rewind_streams(drawing);
  if (reuse_is_outdated()) return REPLY_OUTDATED;
  ScriptSpec spec = job_script_spec(drawing->job);
  spec.settings = run;
  spec.prints_little = true;
  const char *kept = json_string_value(json_object_get(run, "kept"));
  Error error;
  if (kept && !((drawing->kept = recipe_read(kept, &error)) &&
                ((spec.sources = json_object_get(drawing->kept, "embedded")) ||
                 fail(&error, "%s does not hold its script; open it on today's", kept)))) {
    complain(&error, STATUS_FAILED);
    return REPLY_FAILED;
  }
  if (kept) spec.path = kept;
  Attempt attempt = live_run(&drawing->live, &spec, STDIN_FILENO);
  if (attempt != ATTEMPT_DONE) return attempt == ATTEMPT_DIED ? REPLY_FAILED : REPLY_CANCELLED;
  drawing->run = json_incref(run);
  for (int stream = STDOUT_FILENO; stream <= STDERR_FILENO; stream++)
    drawing->top_level_said[stream] = lseek(stream, 0, SEEK_CUR);
  return REPLY_DONE;
}

// When an edit changes only a small part of a still, the other tiles are known. The sharp picture
// is then as quick as a coarse one, which would only blur them for a moment.
static bool has_changed_much(const Drawing *drawing, Map *marks) {
  const Scene *scene = script_scene(drawing->live.script);
  if (!scene || drawing->live.status != STATUS_OK || script_frame_count(drawing->live.script))
    return true;
  Hash view = {0};
  HASH_NUMBERS(&view, number_in(drawing->view, "fit", 0), number_in(drawing->view, "fit", 1));
  Box changed = scene_changes(scene, view, &drawing->drawn_marks, marks);
  return !box_is_empty(changed) && box_height(changed) > scene->page.height / 4;
}

// What each view says replaces what the last one said, after what the top level said.
static Outcome answer(Drawing *drawing, const json_t *request) {
  json_t *run = json_object_get(request, "run");
  Outcome outcome = json_equal(run, drawing->run) ? REPLY_DONE : run_script(drawing, run);
  if (outcome != REPLY_DONE) return outcome;
  rewind_streams(drawing);
  drawing->view = json_object_get(request, "view");
  Map marks = {0};
  bool may_be_coarse = asks(drawing->view, "coarse");
  drawing->begins_coarse = may_be_coarse && has_changed_much(drawing, &marks);
  outcome = await_view(drawing);
  if (may_be_coarse && outcome == REPLY_DONE) SWAP(marks, drawing->drawn_marks);
  map_free(&marks);
  return outcome;
}

static int serve(void *context) {
  Job *job = context;
  Drawing drawing = {.job = job};
  live_begin(job, TILE_BYTES);
  script_preload();
  bool goes_on = true;
  for (json_t *request; goes_on && (request = read_request());) {
    drawing.coarse_file = memfile_new();
    drawing.final_file = memfile_new();
    if (!os_pipe(drawing.coarse_pipe)) give_up("cannot start a worker: too many files are open");
    Outcome outcome = answer(&drawing, request);
    goes_on = send_reply(outcome, drawing.final_file) && outcome != REPLY_OUTDATED;
    const int files[] = {drawing.coarse_file, drawing.final_file, drawing.coarse_pipe[0],
                         drawing.coarse_pipe[1]};
    for (size_t i = 0; i < COUNT_OF(files); i++) close(files[i]);
    json_decref(request);
  }
  return STATUS_OK;
}

int preview_serve(Job *job) {
  report_as_records();
  watch_report_to(PREVIEW_NOTES);
  Error error;
  if (!printing_prepare(&job->printing, NULL, 0, &error)) return complain(&error, STATUS_USAGE);
  process_run_lineage(serve, job, STDIN_FILENO);
  return STATUS_OK;
}
