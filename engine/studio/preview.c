#include "studio/preview.h"

#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/progress.h"
#include "base/report.h"
#include "bind/reuse.h"
#include "job/live.h"
#include "job/recipe.h"
#include "os/system.h"
#include "os/watch.h"
#include "render/raster/batches.h"
#include "scene/changes.h"
#include "studio/checkpoints.h"
#include "studio/view.h"

enum { TILE_BYTES = 48 << 20, MOST_CHECKPOINTS = 16 };

// While a simulation runs up to a frame, it shows where it has got to this often, in seconds.
static const double GLIMPSE_PERIOD = 0.4;

typedef struct {
  Drawing drawing;
  BatchCache *batches;
  long checkpoint; // How many frames had run at the newest one.
  json_t *request; // The next, if it has been handed back.
} Worker;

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

static Outcome outcome_of(int status) {
  return status == STATUS_OK         ? REPLY_DONE
         : status == STATUS_REJECTED ? REPLY_REJECTED
         : status == STATUS_UNWANTED ? REPLY_UNWANTED
                                     : REPLY_FAILED;
}

static Outcome await_view(Drawing *drawing) {
  Child child = process_start(view_draw, drawing);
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
  return outcome_of(process_await(&child));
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

static bool is_interrupted(void) {
  return poll(&(struct pollfd){STDIN_FILENO, POLLIN, 0}, 1, 0) > 0;
}

typedef struct {
  ScriptRun *live;
  long count;
} Stepping;

static void run_frames(void *context) {
  const Stepping *stepping = context;
  ScriptRun *live = stepping->live;
  double end = clock_seconds() + GLIMPSE_PERIOD;
  for (long i = 0; i < stepping->count && live->status == STATUS_OK; i++) {
    live->status = script_step(live->script, &live->error);
    if (clock_seconds() > end || is_interrupted()) break;
  }
}

// A coarse picture of an earlier frame than the one that was asked for.
static void send_glimpse(Drawing glimpse, long frame) {
  json_t *view = json_pack("{s[ff] sb}", "fit", number_in(glimpse.view, "fit", 0) / 3,
                           number_in(glimpse.view, "fit", 1) / 3, "draft", true);
  glimpse.view = view;
  glimpse.frame = frame;
  glimpse.begins_coarse = false;
  glimpse.final_file = memfile_new();
  if (await_view(&glimpse) == REPLY_DONE) send_reply(REPLY_COARSE, glimpse.final_file);
  close(glimpse.final_file);
  json_decref(view);
}

static bool is_simulating(const Drawing *drawing) {
  return drawing->run && drawing->live.script && script_is_simulation(drawing->live.script);
}

static long frame_in(const Drawing *drawing, const json_t *request) {
  double last = drawing->live.script ? (double)script_frame_count(drawing->live.script) : 0;
  double frame = number_in(json_object_get(request, "view"), "frame", 0);
  if (frame == 0) frame = last > 0 && script_has_pages(drawing->live.script) ? 1 : last;
  return (long)clamp(frame, 0, last);
}

// Runs a simulation up to the view's frame. This process may stay behind as a checkpoint, and then
// returns only when it is handed a later request.
static Outcome advance(Worker *worker) {
  Drawing *drawing = &worker->drawing;
  Script *script = drawing->live.script;
  long gap = 1 + script_frame_count(script) / MOST_CHECKPOINTS;
  double glimpsed = clock_seconds();
  while (drawing->live.status == STATUS_OK) {
    long ahead = script_frames_ahead(script, drawing->frame, NAN),
         done = script_scene(script)->frame, frame = drawing->frame - ahead;
    if (!ahead) break;
    if (frame > 0 && asks(drawing->view, "coarse") && clock_seconds() > glimpsed + GLIMPSE_PERIOD) {
      send_glimpse(*drawing, frame);
      glimpsed = clock_seconds();
    }
    if (is_interrupted()) return REPLY_CANCELLED;
    if (!checkpoint_is_behind() || (frame > 0 && done >= worker->checkpoint + gap)) {
      if ((worker->request = checkpoint_stay())) return REPLY_CANCELLED;
      worker->checkpoint = done;
    }
    Stepping stepping = {&drawing->live,
                         MIN(ahead, MAX(1 - frame, worker->checkpoint + gap - done))};
    Attempt attempt = process_attempt(run_frames, &stepping, STDIN_FILENO);
    if (attempt != ATTEMPT_DONE) return attempt == ATTEMPT_DIED ? REPLY_FAILED : REPLY_CANCELLED;
  }
  return REPLY_DONE;
}

// A fork would forget what it had drawn, so while a simulation plays, this process draws.
static Outcome play(Worker *worker) {
  Job *job = worker->drawing.job;
  if (!worker->batches) worker->batches = batch_cache_new(job_batch_bytes(job));
  job->batches = worker->batches;
  Outcome outcome = outcome_of(view_draw(&worker->drawing));
  batch_cache_sweep(g_steal_pointer(&job->batches));
  return outcome;
}

static bool has_gone_past(Drawing *drawing, const json_t *request) {
  return !json_equal(json_object_get(request, "run"), drawing->run) ||
         script_frames_ahead(drawing->live.script, frame_in(drawing, request), NAN) < 0;
}

// What each view says replaces what the last one said, after what the top level said.
static Outcome answer(Worker *worker, const json_t *request) {
  Drawing *drawing = &worker->drawing;
  if (checkpoint_is_behind() && has_gone_past(drawing, request)) checkpoint_hand_back(request);
  json_t *run = json_object_get(request, "run");
  Outcome outcome = json_equal(run, drawing->run) ? REPLY_DONE : run_script(drawing, run);
  if (outcome != REPLY_DONE) return outcome;
  rewind_streams(drawing);
  drawing->view = json_object_get(request, "view");
  drawing->frame = frame_in(drawing, request);
  drawing->begins_coarse = false;
  if (is_simulating(drawing) && (outcome = advance(worker)) != REPLY_DONE) return outcome;
  if (is_simulating(drawing) && asks(drawing->view, "plays")) return play(worker);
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
  Worker worker = {.drawing.job = job};
  Drawing *drawing = &worker.drawing;
  live_begin(job, TILE_BYTES);
  script_preload();
  for (bool goes_on = true; goes_on;) {
    json_t *request = worker.request ? g_steal_pointer(&worker.request) : read_request();
    if (!request) break;
    drawing->coarse_file = memfile_new();
    drawing->final_file = memfile_new();
    if (!os_pipe(drawing->coarse_pipe)) give_up("cannot start a worker: too many files are open");
    Outcome outcome = answer(&worker, request);
    // A checkpoint's own request was answered long ago, by the fork that went on.
    goes_on =
        worker.request || (send_reply(outcome, drawing->final_file) && outcome != REPLY_OUTDATED);
    const int files[] = {drawing->coarse_file, drawing->final_file, drawing->coarse_pipe[0],
                         drawing->coarse_pipe[1]};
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
