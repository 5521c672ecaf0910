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
#include "os/watch.h"
#include "print/picking.h"
#include "print/preflight.h"
#include "scene/window.h"

typedef struct {
  Job *job;
  LiveRun live;
  json_t
      *run; // The settings of `live`, with a `version`, and perhaps the path of a `kept` picture.
  json_t *kept;  // That picture's recipe.
  off_t said[3]; // How much the run left on each standard stream.
  // `fit` [width, height] in pixels, without which nothing is drawn, and perhaps `part`, `frame`,
  // `samples`, `patience`, `checks`, `digests`, and `point` [x, y, reach].
  const json_t *view;
  int memfile;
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

// Takes over the description.
static void send_description(const Drawing *drawing, json_t *description) {
  Text line = {0};
  recipe_print(description, false, &line);
  text_print(&line, "\n");
  outfile_write(&(OutFile){.descriptor = drawing->memfile}, line.at, line.count);
  array_free(&line);
  json_decref(description);
}

static json_t *pick(const Scene *scene, const json_t *view) {
  Error place;
  fail(&place, "%s",
       scene_pick(scene, (Vec){number_in(view, "point", 0), number_in(view, "point", 1)},
                  clamp(number_in(view, "point", 2), 1e-6, 1e6)));
  error_take_place(&place);
  return json_pack("{ss% si}", "file", place.text, (size_t)place.file_length, "line", place.line);
}

static json_t *describe(const Drawing *drawing) {
  Script *script = drawing->live.script;
  const Scene *scene = script_scene(script);
  json_t *description = json_is_true(json_object_get(drawing->view, "digests"))
                            ? recipe_describe(script, drawing->run)
                            : script_describe(script);
  if (json_is_true(json_object_get(drawing->view, "checks")) && !scene->page.in_pixels)
    json_object_set_new(description, "findings",
                        preflight(scene, (PressSettings){.cmyk = drawing->job->printing.proofing}));
  if (json_object_get(drawing->view, "point"))
    json_object_set_new(description, "picked", pick(scene, drawing->view));
  return description;
}

static bool send_view(const Drawing *drawing, Error *error) {
  const json_t *view = drawing->view;
  const Scene *scene = script_scene(drawing->live.script);
  Box part = box_intersection(page_sheet(&scene->page),
                              (Box){number_in(view, "part", 0), number_in(view, "part", 1),
                                    number_in(view, "part", 2), number_in(view, "part", 3)});
  Scene *window =
      box_width(part) > 1e-6 && box_height(part) > 1e-6 ? scene_window(scene, part) : NULL;
  Box sheet = page_sheet(window ? &window->page : &scene->page);
  double scale = lesser(number_in(view, "fit", 0) / box_width(sheet),
                        number_in(view, "fit", 1) / box_height(sheet));
  Job *job = drawing->job;
  job->resolution.pixels = (int)clamp(round(scale * box_size(sheet)), 8, 8192);
  if (json_object_get(view, "samples"))
    job->resolution.samples = (int)clamp(number_in(view, "samples", 0), 1, 4);
  bool ok = output_send(job, window ? window : scene, NULL, &PNG_FORMAT, drawing->memfile, error);
  scene_free(window);
  return ok;
}

// A seed that ends early still shows its traits, so that they can be changed.
static int explain(const Drawing *drawing, int status, const Error *error) {
  if (status != STATUS_REJECTED && status != STATUS_UNWANTED) return complain(error, status);
  json_t *description = script_describe(drawing->live.script);
  json_object_set_new(description, "rejected", json_string(error->text));
  send_description(drawing, description);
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
  send_description(drawing, describe(drawing));
  return !json_object_get(drawing->view, "fit") || send_view(drawing, &error)
             ? STATUS_OK
             : complain(&error, STATUS_FAILED);
}

static Outcome await_view(Drawing *drawing) {
  Child child = process_start(draw, drawing);
  struct pollfd waits[] = {{child.ended, POLLIN, 0}, {STDIN_FILENO, POLLIN, 0}};
  double patience = number_in(drawing->view, "patience", 0);
  poll(waits, COUNT_OF(waits), patience > 0 ? (int)lesser(patience, 1e6) : -1);
  if (!waits[0].revents) {
    process_cancel(&child);
    return waits[1].revents ? REPLY_CANCELLED : REPLY_SLOW;
  }
  int status = process_await(&child);
  return status == STATUS_OK         ? REPLY_DONE
         : status == STATUS_REJECTED ? REPLY_REJECTED
         : status == STATUS_UNWANTED ? REPLY_UNWANTED
                                     : REPLY_FAILED;
}

static void rewind_streams(const Drawing *drawing) {
  for (int stream = STDOUT_FILENO; stream <= STDERR_FILENO; stream++)
    if (!ftruncate(stream, drawing->said[stream])) lseek(stream, drawing->said[stream], SEEK_SET);
}

static Outcome run_script(Drawing *drawing, json_t *run) {
  json_decref(g_steal_pointer(&drawing->run));
  json_decref(g_steal_pointer(&drawing->kept));
  memset(drawing->said, 0, sizeof drawing->said);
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
    drawing->said[stream] = lseek(stream, 0, SEEK_CUR);
  return REPLY_DONE;
}

// What each view says replaces what the last one said, after what the top level said.
static Outcome answer(Drawing *drawing, const json_t *request) {
  json_t *run = json_object_get(request, "run");
  Outcome outcome = json_equal(run, drawing->run) ? REPLY_DONE : run_script(drawing, run);
  if (outcome != REPLY_DONE) return outcome;
  rewind_streams(drawing);
  drawing->view = json_object_get(request, "view");
  return await_view(drawing);
}

static int serve(void *job) {
  Drawing drawing = {.job = job};
  OutFile socket = {.descriptor = STDIN_FILENO};
  Reply reply = {0};
  live_begin(job);
  for (json_t *request;
       !socket.failure && reply.outcome != REPLY_OUTDATED && (request = read_request());) {
    drawing.memfile = memfile_new();
    reply.outcome = answer(&drawing, request);
    bool has_more = reply.outcome == REPLY_DONE || reply.outcome == REPLY_REJECTED;
    Text bytes = has_more ? memfile_read(drawing.memfile) : (Text){0};
    reply.size = bytes.count;
    outfile_write(&socket, &reply, sizeof reply);
    outfile_write(&socket, bytes.at, bytes.count);
    array_free(&bytes);
    close(drawing.memfile);
    json_decref(request);
    script_preload();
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
