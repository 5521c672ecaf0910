#include "base/text.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

void text_add(Text *text, const char *bytes, size_t size) {
  array_reserve(text, size + 1);
  array_append(text, bytes, size);
  text->at[text->count] = '\0';
}

void text_print(Text *text, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  char *printed = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  text_add(text, printed, strlen(printed));
  g_free(printed);
}

void text_add_xml(Text *text, const char *plain) {
  char *valid = g_utf8_make_valid(plain, -1);
  for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
    gunichar letter = g_utf8_get_char(at);
    if (letter == '&')
      text_print(text, "&amp;");
    else if (letter == '<')
      text_print(text, "&lt;");
    else if (letter == '>')
      text_print(text, "&gt;");
    else if (letter == '"')
      text_print(text, "&quot;");
    else if (letter == '\t' || letter == '\n' || letter == '\r')
      text_print(text, "&#%u;", letter);
    else if (letter < ' ' || letter == 0xfffe || letter == 0xffff)
      text_print(text, "\uFFFD");
    else
      text_add(text, at, (size_t)(g_utf8_next_char(at) - at));
  }
  g_free(valid);
}

static bool read_open_file(int file, const char *path, size_t limit, Text *bytes, Error *error) {
  struct stat status;
  if (fstat(file, &status) || !S_ISREG(status.st_mode))
    return fail(error, "cannot read %s: it is a folder or a device, not a file", path);
  size_t size = (size_t)status.st_size;
  if (size > limit)
    return fail(error, "cannot read %s: it is larger than the limit of %zu MB", path, limit >> 20);
  array_reserve(bytes, size + 1);
  while (bytes->count < size) {
    ssize_t got = read(file, bytes->at + bytes->count, size - bytes->count);
    if (got == 0) break;
    if (got > 0)
      bytes->count += (size_t)got;
    else if (errno != EINTR)
      return fail(error, "cannot read %s: %s", path, strerror(errno));
  }
  bytes->at[bytes->count] = '\0';
  return true;
}

bool text_read_file(const char *path, size_t limit, Text *bytes, Error *error) {
  *bytes = (Text){0};
  int file = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC); // A pipe must not block us.
  if (file < 0) return fail(error, "cannot read %s: %s", path, strerror(errno));
  bool ok = read_open_file(file, path, limit, bytes, error);
  close(file);
  if (!ok) array_free(bytes);
  return ok;
}

// NULL for UTF-8. Without a mark, the zero half of a first ASCII letter gives UTF-16 away.
static const char *encoding_of(const Text *text) {
  const char *at = text->at;
  if (text->count >= 4 && !memcmp(at, "\xff\xfe\0\0", 4)) return "UTF-32LE";
  if (text->count >= 4 && !memcmp(at, "\0\0\xfe\xff", 4)) return "UTF-32BE";
  if (text->count >= 2 && (!memcmp(at, "\xff\xfe", 2) || (at[0] && !at[1]))) return "UTF-16LE";
  if (text->count >= 2 && (!memcmp(at, "\xfe\xff", 2) || (!at[0] && at[1]))) return "UTF-16BE";
  return g_utf8_validate_len(at, text->count, NULL) ? NULL : "WINDOWS-1252";
}

bool text_decode(Text *text) {
  const char *encoding = encoding_of(text);
  if (encoding) {
    gsize size = 0;
    char *utf8 = g_convert(text->at, (gssize)text->count, "UTF-8", encoding, NULL, &size, NULL);
    if (!utf8) return false;
    text->count = 0;
    text_add(text, utf8, size);
    g_free(utf8);
  }
  if (memchr(text->at, '\0', text->count)) return false;
  const char *from = text->at;
  char *to = text->at;
  while (!strncmp(from, "\uFEFF", 3)) from += 3;
  for (; *from; from++) {
    if (*from == '\r' && from[1] == '\n') continue;
    if (*from == '\x1a' && !from[1]) break; // DOS ends a file with Ctrl-Z.
    *to++ = (char)(*from == '\r' ? '\n' : *from);
  }
  *to = '\0';
  text->count = (size_t)(to - text->at);
  return true;
}

const char *path_name(const char *path) {
  const char *slash = strrchr(path, '/');
  return slash ? slash + 1 : path;
}

const char *path_extension(const char *path) {
  const char *dot = strrchr(path_name(path), '.');
  return dot ? dot + 1 : "";
}

enum { WORD_MAX = 40 };

// Insertions, deletions, changes and swaps of neighbours, in either letter case.
static int edit_distance(const char *a, size_t a_size, const char *b, size_t b_size) {
  int cost[WORD_MAX + 1][WORD_MAX + 1];
  for (size_t i = 0; i <= a_size; i++) cost[i][0] = (int)i;
  for (size_t j = 0; j <= b_size; j++) cost[0][j] = (int)j;
  for (size_t i = 1; i <= a_size; i++) {
    for (size_t j = 1; j <= b_size; j++) {
      int best = cost[i - 1][j - 1] + (g_ascii_tolower(a[i - 1]) != g_ascii_tolower(b[j - 1]));
      best = MIN(best, 1 + MIN(cost[i - 1][j], cost[i][j - 1]));
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
        best = MIN(best, 1 + cost[i - 2][j - 2]);
      cost[i][j] = best;
    }
  }
  return cost[a_size][b_size];
}

const char *text_nearest(const char *word, const char *const *names, size_t count) {
  word += strspn(word, "-");
  size_t size = strlen(word);
  const char *nearest = NULL;
  int least = size < 3 ? 1 : size < 6 ? 2 : 3; // One more than the edits that a slip may take.
  for (size_t i = 0; i < count && size <= WORD_MAX; i++) {
    const char *name = names[i] + strspn(names[i], "-");
    size_t name_size = strlen(name);
    if (name_size > WORD_MAX) continue;
    int distance = edit_distance(word, size, name, name_size);
    size_t shared = MIN(size, name_size);
    bool is_cut_short = shared >= 4 && !strncmp(word, name, shared);
    if (is_cut_short) distance = MIN(distance, size < 6 ? 1 : 2);
    if (distance == 2 && g_ascii_tolower(*word) != g_ascii_tolower(*name)) continue;
    if (distance >= least) continue;
    least = distance;
    nearest = names[i];
  }
  return nearest;
}

void text_suggest(Text *text, const char *word, const char *const *names, size_t count) {
  const char *nearest = text_nearest(word, names, count);
  if (nearest) text_print(text, "did you mean '%s'?", nearest);
  for (size_t i = 0; !nearest && i < count; i++)
    text_print(text, "%s%s", i ? ", " : "choose from ", names[i]);
}

bool paths_are_same(const char *one, const char *other) {
  char *first = g_canonicalize_filename(one, NULL), *second = g_canonicalize_filename(other, NULL);
  bool same = !strcmp(first, second);
  g_free(first);
  g_free(second);
  return same;
}
