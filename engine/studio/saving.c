#include "studio/saving.h"

#include "job/pieces.h"
#include "studio/studio.h"

// An editor elsewhere, or version control, should see only the lines that were changed.
static GString *in_style_of(const char *text, const Text *old) {
  GString *bytes = g_string_new(g_str_has_prefix(old->at, "\uFEFF") ? "\uFEFF" : "");
  g_string_append(bytes, text);
  const char *end = memchr(old->at, '\r', old->count);
  if (end && end == old->at + strcspn(old->at, "\r\n"))
    g_string_replace(bytes, "\n", end[1] == '\n' ? "\r\n" : "\r", 0);
  return bytes;
}

// A file that has gone holds nothing that could be lost, so it is written again.
static bool read_source(const char *path, const char *if_missing, Text *bytes, Error *error) {
  if (g_file_test(path, G_FILE_TEST_EXISTS))
    return text_read_file(path, TEXT_FILE_MAX_BYTES, bytes, error);
  text_print(bytes, "%s", if_missing);
  return true;
}

static Answer save(Studio *studio, const char *path, const char *text, const char *base) {
  Error error;
  Text old = {0};
  if (!read_source(path, base, &old, &error)) return answer_error(422, error.text);
  GString *bytes = in_style_of(text, &old);
  bool ok = text_decode(&old) || fail(&error, "%s is no longer text; move it away", path);
  bool is_unchanged = ok && !strcmp(old.at, base);
  if (is_unchanged) ok = outfile_replace(path, bytes->str, bytes->len, &error);
  revisions_refresh(studio);
  Answer answer = ok ? answer_json(json_pack("{sb ss sI}", "is_saved", is_unchanged, "text",
                                             is_unchanged ? text : old.at, "revision",
                                             studio->revisions.latest))
                     : answer_error(422, error.text);
  g_string_free(bytes, true);
  array_free(&old);
  return answer;
}

Answer route_save(Studio *studio, json_t *request) {
  const char *text = text_in(request, "text"), *base = text_in(request, "base");
  if (!text || !base) return answer_error(400, "expected a name, a text and its base");
  g_mutex_lock(&studio->lock);
  char *path = source_path(studio, text_in(request, "name"));
  Answer answer = path ? save(studio, path, text, base)
                       : answer_error(403, "the studio writes only the script, and the modules "
                                           "that it has required from its folder");
  scheduler_review(studio);
  g_cond_broadcast(&studio->changed);
  g_mutex_unlock(&studio->lock);
  g_free(path);
  return answer;
}

Answer route_create(Studio *studio, json_t *request) {
  const char *path = studio->job->script, *piece = text_in(request, "piece");
  Error error;
  g_mutex_lock(&studio->lock);
  bool ok = piece ? piece_copy(piece, path, &error)
                  : g_file_test(path, G_FILE_TEST_EXISTS) || outfile_save(path, "", 0, &error);
  revisions_refresh(studio);
  g_mutex_unlock(&studio->lock);
  return ok ? answer_json(json_object()) : answer_error(422, error.text);
}
