#include "studio/preview.h"

#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/report.h"
#include "base/threads.h"
#include "job/output.h"
#include "job/recipe.h"
#include "job/render.h"
#include "os/process.h"
#include "os/watch.h"
#include "print/preflight.h"
#include "scene/window.h"

typedef struct {
  Job *job;
  Script *script;
  json_t *view; // `fit` [width, height] in pixels, and perhaps `part`, `frame`, `samples`,
                // `patience`, `checks`.
  int memfile;
} Drawing;

// The next line that is not empty, or NULL at the end. It reads no further, so poll can tell of
// more.
static json_t *read_line(void) {
  Text line = {0};
  char letter = 0;
  while (read(STDIN_FILENO, &letter, 1) == 1 && (letter != '\n' || !line.count))
    if (letter != '\n') text_add(&line, &letter, 1);
  json_t *value = line.count ? json_loads(line.at, 0, NULL) : NULL;
  array_free(&line);
  return value;
}

static double number_in(const json_t *view, const char *name, size_t index) {
  const json_t *value = json_object_get(view, name);
  return json_number_value(json_is_array(value) ? json_array_get(value, index) : value);
}

static bool send_view(const Drawing *drawing, Error *error) {
  const json_t *view = drawing->view;
  const Scene *scene = script_scene(drawing->script);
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
  json_t *description = script_describe(drawing->script);
  if (json_is_true(json_object_get(view, "checks")) && !scene->page.in_pixels)
    json_object_set_new(description, "findings", preflight(scene, job->printing.proofing));
  Text line = {0};
  recipe_print(description, false, &line);
  text_print(&line, "\n");
  outfile_write(&(OutFile){.descriptor = drawing->memfile}, line.at, line.count);
  bool ok = output_send(job, window ? window : scene, NULL, &PNG_FORMAT, drawing->memfile, error);
  array_free(&line);

  json_decref(description);
  scene_free(window);
  return ok;
}

static int draw(void *context) {
  const Drawing *drawing = context;
  drawing->job->last_frame = (long)clamp(number_in(drawing->view, "frame", 0), 0,
                                         (double)script_frame_count(drawing->script));
  Error error;
  int status = job_finish_still(drawing->job, drawing->script, &error);
  if (status == STATUS_OK && !send_view(drawing, &error)) status = STATUS_FAILED;
  return status == STATUS_OK ? status : complain(&error, status);
}

static Outcome await_view(Drawing *drawing) {
  Child child = process_start(draw, drawing);
  struct pollfd waits[] = {{child.ended, POLLIN, 0}, {STDIN_FILENO, POLLIN, 0}};
  double patience = number_in(drawing->view, "patience", 0);
  poll(waits, COUNT_OF(waits), patience > 0 ? (int)lesser(patience, 1e6) : -1);
  if (waits[0].revents) return process_await(&child) == STATUS_OK ? REPLY_DONE : REPLY_FAILED;
  process_cancel(&child);
  return waits[1].revents ? REPLY_CANCELLED : REPLY_SLOW;
}

static void serve_views(Drawing *drawing) {
  // What each view says replaces what the last one said, after what the top level said.
  off_t kept[] = {0, lseek(STDOUT_FILENO, 0, SEEK_CUR), lseek(STDERR_FILENO, 0, SEEK_CUR)};
  OutFile socket = {.descriptor = STDIN_FILENO};
  while (!socket.failure && (drawing->view = read_line())) {
    for (int stream = STDOUT_FILENO; stream <= STDERR_FILENO; stream++)
      if (!ftruncate(stream, kept[stream])) lseek(stream, kept[stream], SEEK_SET);
    drawing->memfile = memfile_new();
    Reply reply = {await_view(drawing), 0};
    Text bytes = reply.outcome == REPLY_DONE ? memfile_read(drawing->memfile) : (Text){0};
    reply.size = bytes.count;
    outfile_write(&socket, &reply, sizeof reply);
    outfile_write(&socket, bytes.at, bytes.count);
    array_free(&bytes);
    close(drawing->memfile);
    json_decref(drawing->view);
  }
}

int preview_serve(Job *job) {
  report_as_records();
  json_t *settings = read_line();
  if (!settings) return STATUS_USAGE;
  json_object_update(job->settings, settings);
  json_decref(settings);
  watch_report_to(PREVIEW_NOTES);
  if (job->jobs) threads_set_count(job->jobs);
  process_limit_memory(job->memory);
  ScriptSpec spec = job_script_spec(job);
  spec.prints_little = true;
  Drawing drawing = {.job = job};
  Error error;
  if (!printing_prepare(&job->printing, NULL, 0, &error)) return complain(&error, STATUS_USAGE);
  int status = script_run(&spec, &drawing.script, &error);
  if (status == STATUS_OK) serve_views(&drawing);
  script_close(drawing.script);
  return status == STATUS_OK ? status : complain(&error, status);
}
