#include <errno.h>

#include "base/progress.h"
#include "base/threads.h"
#include "studio/studio.h"
#include "studio/variation.h"
#include "studio/worker.h"

enum { MOST_PAGES = 12 };

// In seconds. While a page `is_dragging`, each change would cancel the last before it was seen. So
// work that it has overtaken goes on to its first picture, for so long at most.
static const double DRAG_GRACE = 1.5;
// A spare worker with nothing to do ends after so long, and so does a page that no stream reaches.
static const double MOST_IDLE = 10;
// A page that has crashed says no farewell, so every page posts again now and then. Browsers let a
// hidden tab do that only once a minute.
static const double MOST_QUIET = 90;

// A thread that drives one worker.
typedef struct {
  Studio *studio;
  GThread *thread;
  Worker worker;
  bool is_spare, has_ended;
  char *page;   // The id of the page that it works for. Only a spare one changes pages.
  json_t *want; // NULL while it is idle.
  json_int_t revision;
  double since; // When it began that work, or became idle.
  bool has_shown;
  const char *cancelled_with; // The line that has been sent for that, or NULL.
} Lane;

static json_t *page_of(const Lane *lane) {
  return lane->page ? json_object_get(lane->studio->scheduler.pages, lane->page) : NULL;
}

static Lane *lane_at(const Studio *studio, guint index) {
  return index < studio->scheduler.lanes->len ? studio->scheduler.lanes->pdata[index] : NULL;
}

static bool is_spare(const json_t *want) {
  return json_is_true(json_object_get(want, "spare"));
}

static bool is_dragging(const json_t *page) {
  return json_is_true(json_object_get(page, "is_dragging"));
}

bool scheduler_is_dragging(const Studio *studio) {
  const char *id = NULL;
  json_t *page = NULL;
  json_object_foreach(studio->scheduler.pages, id, page) {
    if (is_dragging(page)) return true;
  }
  return false;
}

static bool is_open(const Studio *studio, const json_t *page, const json_t *want) {
  const json_t *answer = json_object_get(json_object_get(page, "answered"), text_in(want, "slot"));
  return !json_equal(json_object_get(answer, "key"), json_object_get(want, "key")) ||
         json_integer_value(json_object_get(answer, "revision")) != studio->revisions.latest;
}

static bool is_taken(const Studio *studio, const json_t *page, const json_t *want) {
  const Lane *lane = NULL;
  for (guint i = 0; (lane = lane_at(studio, i)); i++)
    if (page_of(lane) == page && !lane->cancelled_with && json_equal(lane->want, want)) return true;
  return false;
}

// A spare want that a worker has taken is passed over.
static json_t *first_open(const Studio *studio, const json_t *page, bool spare) {
  json_t *want = NULL;
  for (size_t i = 0; (want = json_array_get(json_object_get(page, "wants"), i)); i++)
    if (is_spare(want) == spare && is_open(studio, page, want) &&
        !(spare && is_taken(studio, page, want)))
      break;
  return want;
}

static json_t *next_spare(const Studio *studio, const char **id) {
  json_t *page = NULL;
  json_object_foreach(studio->scheduler.pages, *id, page) {
    json_t *want = first_open(studio, page, false) ? NULL : first_open(studio, page, true);
    if (want) return want;
  }
  return NULL;
}

static bool lists(const json_t *page, const char *member, const json_t *value) {
  const json_t *want = NULL;
  for (size_t i = 0; (want = json_array_get(json_object_get(page, "wants"), i)); i++)
    if (json_equal(member ? json_object_get(want, member) : want, value)) return true;
  return false;
}

// The line that cancels as much of a lane's work as is no longer wanted, or NULL.
static const char *cancellation(const Lane *lane) {
  const Studio *studio = lane->studio;
  const json_t *page = page_of(lane),
               *next = lane->is_spare ? NULL : first_open(studio, page, false);
  bool is_current = lane->revision == studio->revisions.latest;
  if (is_current && (lane->is_spare ? lists(page, NULL, lane->want) : json_equal(next, lane->want)))
    return NULL;
  if (next && is_dragging(page) && !lane->has_shown &&
      json_is_true(json_object_get(json_object_get(lane->want, "view"), "coarse")) &&
      clock_seconds() < lane->since + DRAG_GRACE)
    return NULL;
  bool run_serves = is_current && json_equal(json_object_get(next, "variation"),
                                             json_object_get(lane->want, "variation"));
  return run_serves ? PREVIEW_CANCEL_VIEW : PREVIEW_CANCEL_RUN;
}

// Takes over the result.
static void publish(Lane *lane, json_t *result, bool is_final) {
  json_t *page = page_of(lane), *want = lane->want,
         *answer =
             json_pack("{sO sI}", "key", json_object_get(want, "key"), "revision", lane->revision);
  const char *slot = text_in(want, "slot");
  char *name = g_strconcat(lane->page, "/", slot, NULL);
  json_object_update(result, answer);
  // A slot's answer is what the board holds for it, and a coarse picture is none.
  json_object_set(json_object_get(page, "answered"), slot, is_final ? answer : json_null());
  if (page) board_put(lane->studio, name, json_incref(result));
  bool is_in_hand = !strcmp(slot, "picture") || g_str_has_prefix(slot, "frame-");
  if (is_in_hand && json_object_get(result, "png") &&
      !json_object_get(json_object_get(want, "variation"), "kept"))
    versions_note(lane->studio, lane->revision, json_object_get(result, "png"), is_dragging(page));
  lane->has_shown = true;
  json_decref(answer);
  json_decref(result);
  g_free(name);
}

static bool send_want(Lane *lane) {
  Error error;
  json_t *run = variation_settings(lane->studio, json_object_get(lane->want, "variation"), &error);
  bool ok = run && (lane->worker.pid || worker_start(&lane->worker, lane->studio, lane->is_spare) ||
                    fail(&error, "cannot start a worker: %s; close some programs or tabs",
                         strerror(errno)));
  if (ok) {
    json_object_set_new(run, "revision", json_integer(lane->revision));
    json_t *request =
        json_pack("{sO sO*}", "run", run, "view", json_object_get(lane->want, "view"));
    char *line = json_dumps(request, 0);
    worker_send(&lane->worker, line ? line : "{}");
    free(line);
    json_decref(request);
  } else {
    publish(lane,
            json_pack("{ss s[{ss ss?}] ss}", "outcome", "failed", "problems", "type", "error",
                      "message", error.text, "printed", ""),
            true);
  }
  json_decref(run);
  return ok;
}

static void stop_worker(Lane *lane) {
  Worker worker = lane->worker;
  lane->worker.pid = 0;
  g_mutex_unlock(&lane->studio->lock);
  worker_stop(&worker);
  g_mutex_lock(&lane->studio->lock);
}

// A want that is cancelled, or whose worker is outdated, stays open and so comes round again.
static void meet_want(Lane *lane) {
  Studio *studio = lane->studio;
  for (bool has_more = send_want(lane), is_alive = true; has_more;) {
    Outcome outcome = REPLY_FAILED;
    g_mutex_unlock(&studio->lock);
    json_t *result = worker_receive(&lane->worker, &outcome, &is_alive);
    g_mutex_lock(&studio->lock);
    // The script may have read a save that has not been noticed yet. That must be told first.
    revisions_refresh(studio);
    has_more = outcome == REPLY_COARSE;
    if (outcome == REPLY_CANCELLED || outcome == REPLY_OUTDATED)
      json_decref(result);
    else
      publish(lane, result, !has_more);
    if (!is_alive || outcome == REPLY_OUTDATED) stop_worker(lane);
    if (has_more) scheduler_review(studio);
  }
}

static gpointer run_lane(gpointer context) {
  Lane *lane = context;
  Studio *studio = lane->studio;
  g_mutex_lock(&studio->lock);
  while (!studio->is_closing &&
         (lane->is_spare ? clock_seconds() < lane->since + MOST_IDLE : page_of(lane) != NULL)) {
    const char *id = NULL;
    json_t *want =
        lane->is_spare ? next_spare(studio, &id) : first_open(studio, page_of(lane), false);
    if (!want) {
      g_cond_wait_until(&studio->changed, &studio->lock,
                        g_get_monotonic_time() + G_TIME_SPAN_SECOND);
      continue;
    }
    if (id) {
      g_free(lane->page);
      lane->page = g_strdup(id);
    }
    lane->want = json_incref(want);
    lane->revision = studio->revisions.latest;
    lane->since = clock_seconds();
    lane->has_shown = false;
    lane->cancelled_with = NULL;
    meet_want(lane);
    json_decref(g_steal_pointer(&lane->want));
    lane->since = clock_seconds();
  }
  lane->has_ended = true;
  Worker worker = lane->worker;
  g_mutex_unlock(&studio->lock);
  worker_stop(&worker);
  return NULL;
}

static void free_lane(gpointer block) {
  Lane *lane = block;
  g_thread_join(lane->thread);
  g_free(lane->page);
  g_free(lane);
}

// For a page, or a spare one for NULL.
static void add_lane(Studio *studio, const char *page) {
  Lane *lane = g_new0(Lane, 1);
  *lane =
      (Lane){.studio = studio, .is_spare = !page, .page = g_strdup(page), .since = clock_seconds()};
  g_ptr_array_add(studio->scheduler.lanes, lane);
  lane->thread = g_thread_new("lane", run_lane, lane);
}

static int count_lanes(const Studio *studio, const json_t *page, bool only_idle) {
  int count = 0;
  const Lane *lane = NULL;
  for (guint i = 0; (lane = lane_at(studio, i)); i++)
    count += (page ? !lane->is_spare && page_of(lane) == page : lane->is_spare) &&
             !(only_idle && lane->want);
  return count;
}

// Clears the board of the slots that a page no longer lists.
static void forget_slots(Studio *studio, const char *id, json_t *page) {
  json_t *answered = json_object_get(page, "answered"), *answer = NULL;
  const char *slot = NULL;
  void *next = NULL;
  json_object_foreach_safe(answered, next, slot, answer) {
    json_t *wanted = json_string(slot);
    char *name = g_strconcat(id, "/", slot, NULL);
    if (!lists(page, "slot", wanted)) {
      board_remove(studio, name);
      json_object_del(answered, slot);
    }
    g_free(name);
    json_decref(wanted);
  }
}

static void forget_page(Studio *studio, const char *id) {
  json_t *page = json_object_get(studio->scheduler.pages, id);
  json_object_del(page, "wants");
  forget_slots(studio, id, page);
  json_object_del(studio->scheduler.pages, id);
  g_cond_broadcast(&studio->changed);
}

// The pages are in the order in which they last posted.
static void forget_lost_pages(Studio *studio) {
  json_t *pages = studio->scheduler.pages, *page = NULL;
  const char *id = NULL;
  void *next = NULL;
  json_object_foreach_safe(pages, next, id, page) {
    double quiet = clock_seconds() - json_real_value(json_object_get(page, "posted_at"));
    if (studio->is_closing || json_object_size(pages) > MOST_PAGES ||
        quiet > (studio->board.listeners ? MOST_QUIET : MOST_IDLE))
      forget_page(studio, id);
  }
}

void scheduler_review(Studio *studio) {
  forget_lost_pages(studio);
  for (guint i = studio->scheduler.lanes->len; i-- > 0;) {
    Lane *lane = lane_at(studio, i);
    const char *line = lane->want && lane->worker.pid ? cancellation(lane) : NULL;
    if (line && g_strcmp0(lane->cancelled_with, line) != 0 &&
        g_strcmp0(lane->cancelled_with, PREVIEW_CANCEL_RUN) != 0)
      worker_send(&lane->worker, lane->cancelled_with = line);
    if (lane->has_ended) g_ptr_array_remove_index(studio->scheduler.lanes, i);
  }
  const char *id = NULL;
  json_t *page = NULL;
  json_object_foreach(studio->scheduler.pages, id, page) {
    if (first_open(studio, page, false) && !count_lanes(studio, page, false)) add_lane(studio, id);
  }
  int cores = studio->job->jobs ? studio->job->jobs : threads_count();
  if (count_lanes(studio, NULL, false) < cores && !count_lanes(studio, NULL, true) &&
      next_spare(studio, &id))
    add_lane(studio, NULL);
}

// These go into the names on the board as they are.
static bool is_plain_name(const char *name) {
  return name && *name && !name[strspn(name, G_CSET_a_2_z G_CSET_DIGITS "-")];
}

Answer route_want(Studio *studio, json_t *request) {
  const char *id = text_in(request, "page");
  const json_t *wants = json_object_get(request, "wants");
  bool is_sound = is_plain_name(id);
  for (size_t i = 0; i < json_array_size(wants); i++)
    is_sound &= is_plain_name(text_in(json_array_get(wants, i), "slot")) &&
                text_in(json_array_get(wants, i), "key");
  if (!is_sound)
    return answer_error(400, "expected a page, and wants that each have a slot and a key");
  g_mutex_lock(&studio->lock);
  json_t *pages = studio->scheduler.pages, *known = json_object_get(pages, id);
  if (!wants) {
    forget_page(studio, id);
  } else if (json_number_value(json_object_get(request, "number")) >=
             json_number_value(json_object_get(known, "number"))) {
    json_t *page = json_deep_copy(request), *answered = json_object_get(known, "answered");
    json_object_set_new(page, "answered", answered ? json_incref(answered) : json_object());
    json_object_set_new(page, "posted_at", json_real(clock_seconds()));
    json_object_del(pages, id);
    json_object_set_new(pages, id, page);
    forget_slots(studio, id, page);
  }
  scheduler_review(studio);
  g_cond_broadcast(&studio->changed);
  g_mutex_unlock(&studio->lock);
  return answer_json(json_object());
}

void scheduler_open(Scheduler *scheduler) {
  *scheduler = (Scheduler){json_object(), g_ptr_array_new_with_free_func(free_lane)};
}

// The studio is closing. A lane may still look at the list, so that is emptied under the lock.
void scheduler_close(Studio *studio) {
  for (bool is_empty = false; !is_empty; g_usleep(1000)) {
    g_mutex_lock(&studio->lock);
    scheduler_review(studio);
    is_empty = !studio->scheduler.lanes->len;
    g_mutex_unlock(&studio->lock);
  }
  g_ptr_array_unref(studio->scheduler.lanes);
  json_decref(studio->scheduler.pages);
}
