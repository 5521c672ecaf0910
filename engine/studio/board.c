#include "studio/studio.h"

typedef struct {
  uint64_t sequence;
  char *value; // As JSON.
} Entry;

static void free_entry(gpointer block) {
  free(((Entry *)block)->value);
  g_free(block);
}

void board_open(Board *board) {
  *board = (Board){.entries = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_entry)};
}

void board_close(Board *board) {
  g_hash_table_unref(board->entries);
}

void board_put(Studio *studio, const char *name, json_t *value) {
  Entry *entry = g_new0(Entry, 1);
  entry->value = json_dumps(value, JSON_COMPACT | JSON_REAL_PRECISION(17));
  json_decref(value);
  if (!entry->value) memory_exhausted();
  g_hash_table_insert(studio->board.entries, g_strdup(name), entry);
  board_repeat(studio, name);
}

void board_repeat(Studio *studio, const char *name) {
  Entry *entry = g_hash_table_lookup(studio->board.entries, name);
  if (entry) entry->sequence = ++studio->board.sequence;
  g_cond_broadcast(&studio->changed);
}

void board_remove(Studio *studio, const char *name) {
  g_hash_table_remove(studio->board.entries, name);
}

typedef struct {
  Studio *studio;
  uint64_t sequence; // Of the last entry that it took.
  Text event;
  size_t sent; // Of the event's bytes.
} Listener;

// Takes the oldest entry that it has not had, if there is one.
static void take_entry(Listener *listener) {
  GHashTableIter all;
  char *name = NULL, *next_name = NULL;
  Entry *entry = NULL, *next = NULL;
  for (g_hash_table_iter_init(&all, listener->studio->board.entries);
       g_hash_table_iter_next(&all, (void **)&name, (void **)&entry);)
    if (entry->sequence > listener->sequence && (!next || entry->sequence < next->sequence)) {
      next = entry;
      next_name = name;
    }
  if (!next) return;
  listener->sequence = next->sequence;
  text_print(&listener->event, "data: {\"name\":\"%s\",\"sequence\":%ju,\"value\":", next_name,
             (uintmax_t)next->sequence);
  text_add(&listener->event, next->value, strlen(next->value));
  text_print(&listener->event, "}\n\n");
}

// When all is quiet it sends a comment, since only a write shows that the page has gone.
static bool await_event(Listener *listener) {
  Studio *studio = listener->studio;
  gint64 deadline = g_get_monotonic_time() + G_TIME_SPAN_SECOND;
  listener->event.count = listener->sent = 0;
  g_mutex_lock(&studio->lock);
  do take_entry(listener);
  while (!listener->event.count && !studio->is_closing &&
         g_cond_wait_until(&studio->changed, &studio->lock, deadline));
  bool goes_on = listener->event.count || !studio->is_closing;
  g_mutex_unlock(&studio->lock);
  if (!listener->event.count) text_print(&listener->event, ":\n\n");
  return goes_on;
}

static ssize_t send_events(void *context, uint64_t position, char *buffer, size_t room) {
  (void)position;
  Listener *listener = context;
  if (listener->sent == listener->event.count && !await_event(listener)) return -1;
  size_t size = MIN(room, listener->event.count - listener->sent);
  memcpy(buffer, listener->event.at + listener->sent, size);
  listener->sent += size;
  return (ssize_t)size;
}

static void count_listeners(Studio *studio, int change) {
  g_mutex_lock(&studio->lock);
  studio->board.listeners += change;
  g_mutex_unlock(&studio->lock);
}

static void end_events(void *context) {
  Listener *listener = context;
  count_listeners(listener->studio, -1);
  array_free(&listener->event);
  memory_free(listener);
}

Answer route_events(Studio *studio, json_t *request) {
  (void)request;
  count_listeners(studio, 1);
  return (Answer){.status = 200,
                  .type = "text/event-stream",
                  .file = -1,
                  .stream = send_events,
                  .stream_state = memory_copy(&(Listener){.studio = studio}, 1, sizeof(Listener)),
                  .stream_end = end_events};
}
