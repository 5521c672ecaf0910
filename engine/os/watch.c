#include "os/watch.h"

#include <fcntl.h>
#include <limits.h>
#include <sys/stat.h>
#include <unistd.h>

#include "os/system.h"

#ifdef __APPLE__
#define st_mtim st_mtimespec
#define st_ctim st_ctimespec
#endif

static int reports = -1;

char *watch_stamp(const char *path) {
  struct stat status;
  if (stat(path, &status)) return g_strdup("");
  if (!status.st_size) return g_strdup("0");
  return g_strdup_printf("%ju,%jd,%ld.%ld,%ld.%ld", (uintmax_t)status.st_ino,
                         (intmax_t)status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec,
                         status.st_ctim.tv_sec, status.st_ctim.tv_nsec);
}

void watch_report_to(int descriptor) {
  reports = descriptor;
}

// The stamp is taken before the file is read, so no save can slip between the two.
void watch_note(const char *path) {
  if (reports < 0) return;
  char *stamp = watch_stamp(path), *note = g_strconcat(stamp, " ", path, NULL);
  if (strlen(note) < PIPE_BUF && write(reports, note, strlen(note) + 1) < 0) reports = -1;
  g_free(note);
  g_free(stamp);
}

void watch_open(Watch *watch, const char *script) {
  *watch = (Watch){.stamps = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)};
  if (!os_pipe(watch->notes) || fcntl(watch->notes[0], F_SETFL, O_NONBLOCK))
    give_up("cannot watch %s", script);
  g_hash_table_insert(watch->stamps, g_strdup(script), watch_stamp(script));
}

void watch_close(Watch *watch) {
  close(watch->notes[0]);
  close(watch->notes[1]);
  g_hash_table_unref(watch->stamps);
  array_free(&watch->unread);
}

static void read_notes(Watch *watch) {
  char block[PIPE_BUF];
  for (ssize_t got = 0;
       watch->unread.count < 1 << 20 && (got = read(watch->notes[0], block, sizeof block)) > 0;)
    text_add(&watch->unread, block, (size_t)got);
  Text *unread = &watch->unread;
  size_t at = 0;
  for (size_t size = 0; at < unread->count && at + (size = strlen(unread->at + at)) < unread->count;
       at += size + 1) {
    char *note = unread->at + at, *path = strchr(note, ' ') + 1;
    if (!g_hash_table_contains(watch->stamps, path))
      g_hash_table_insert(watch->stamps, g_strdup(path),
                          g_strndup(note, (size_t)(path - note - 1)));
  }
  if (at) memmove(unread->at, unread->at + at, (unread->count -= at) + 1);
}

static gboolean has_changed(gpointer path, gpointer known, gpointer unused) {
  (void)unused;
  char *stamp = watch_stamp(path);
  // A file is missing or empty for a moment while some editors save it.
  for (int waits = 0; waits < 10 && strlen(stamp) <= 1 && strlen(known) > 1; waits++) {
    g_usleep(1000UL * WATCH_PERIOD_MS);
    g_free(stamp);
    stamp = watch_stamp(path);
  }
  bool changed = strcmp(stamp, known) != 0;
  g_free(stamp);
  return changed;
}

bool watch_changed(Watch *watch) {
  read_notes(watch);
  if (!g_hash_table_find(watch->stamps, has_changed, NULL)) return false;
  GHashTableIter all;
  char *path = NULL;
  for (g_hash_table_iter_init(&all, watch->stamps);
       g_hash_table_iter_next(&all, (void **)&path, NULL);)
    g_hash_table_iter_replace(&all, watch_stamp(path));
  return true;
}
