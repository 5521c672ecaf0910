#include <fcntl.h>
#include <unistd.h>

#include "render/thumbnail.h"
#include "studio/studio.h"

enum { MOST_VERSIONS = 300, THUMBNAIL_SIDE = 280 };

static char *path_of(const Versions *versions, json_int_t id, const char *ending) {
  return g_strdup_printf("%s/%" JSON_INTEGER_FORMAT ".%s", versions->folder, id, ending);
}

static json_int_t newest_id(const Versions *versions) {
  return json_integer_value(json_array_get(versions->ids, json_array_size(versions->ids) - 1));
}

void versions_open(Studio *studio) {
  Versions *versions = &studio->versions;
  const char *session = studio->session.path;
  *versions = (Versions){.folder = g_strndup(session, strlen(session) - strlen(".json")),
                         .ids = json_array(),
                         .waiting = json_array()};
  GDir *listing = g_dir_open(versions->folder, 0, NULL);
  for (const char *name; listing && (name = g_dir_read_name(listing));) {
    json_int_t id = g_ascii_strtoll(name, NULL, 10);
    size_t at = json_array_size(versions->ids);
    while (at && json_integer_value(json_array_get(versions->ids, at - 1)) > id) at--;
    if (id && g_str_has_suffix(name, ".json"))
      json_array_insert_new(versions->ids, at, json_integer(id));
  }
  if (listing) g_dir_close(listing);
  char *path = path_of(versions, newest_id(versions), "json");
  versions->last_texts = json_load_file(path, 0, NULL);
  g_free(path);
  board_put(studio, "versions", json_copy(versions->ids));
}

static bool was_dragged(const json_t *version) {
  return json_is_true(json_object_get(version, "is_dragged"));
}

void versions_note(Studio *studio, json_int_t revision, json_t *png, bool is_dragged) {
  Versions *versions = &studio->versions;
  json_t *files = revision_files(&studio->revisions, revision);
  if (!files || revision <= versions->revision) return;
  versions->revision = revision;
  size_t last = json_array_size(versions->waiting) - 1;
  if (was_dragged(json_array_get(versions->waiting, last)))
    json_array_remove(versions->waiting, last);
  json_array_append_new(versions->waiting,
                        json_pack("{so sO sb}", "texts", source_texts(studio, files), "png", png,
                                  "is_dragged", is_dragged));
}

static void remove_oldest(Versions *versions) {
  static const char *const ENDINGS[] = {"json", "png"};
  for (size_t i = 0; i < COUNT_OF(ENDINGS); i++) {
    char *path =
        path_of(versions, json_integer_value(json_array_get(versions->ids, 0)), ENDINGS[i]);
    unlink(path);
    g_free(path);
  }
  json_array_remove(versions->ids, 0);
}

// The studio works without its history, so a failure is told and passed over.
static void write_version(Versions *versions, const json_t *version) {
  json_t *texts = json_object_get(version, "texts");
  if (json_equal(texts, versions->last_texts)) return;
  json_int_t id = MAX(g_get_real_time() / 1000, newest_id(versions) + 1);
  char *json = path_of(versions, id, "json"), *png = path_of(versions, id, "png"),
       *text = json_dumps(texts, 0);
  Error error;
  g_mkdir_with_parents(versions->folder, 0700);
  if (text && outfile_save(json, text, strlen(text), &error)) {
    Text picture = bind_from_base64(json_object_get(version, "png"));
    thumbnail_write(&picture, THUMBNAIL_SIDE, png);
    array_free(&picture);
    json_array_append_new(versions->ids, json_integer(id));
    json_decref(versions->last_texts);
    versions->last_texts = json_incref(texts);
  } else if (text) {
    warn("this version is not in the history: %s", error.text);
  }
  while (json_array_size(versions->ids) > MOST_VERSIONS) remove_oldest(versions);
  free(text);
  g_free(png);
  g_free(json);
}

void versions_store(Studio *studio) {
  Versions *versions = &studio->versions;
  g_mutex_lock(&studio->lock);
  for (json_t *next; (next = json_array_get(versions->waiting, 0));) {
    if (was_dragged(next) && scheduler_is_dragging(studio)) break;
    json_incref(next);
    json_array_remove(versions->waiting, 0);
    g_mutex_unlock(&studio->lock);
    write_version(versions, next);
    g_mutex_lock(&studio->lock);
    json_decref(next);
    board_put(studio, "versions", json_copy(versions->ids));
  }
  g_mutex_unlock(&studio->lock);
}

void versions_close(Studio *studio) {
  Versions *versions = &studio->versions;
  for (size_t i = 0; i < json_array_size(versions->waiting); i++)
    write_version(versions, json_array_get(versions->waiting, i));
  json_decref(versions->ids);
  json_decref(versions->waiting);
  json_decref(versions->last_texts);
  g_free(versions->folder);
}

Answer route_version(Studio *studio, json_t *request) {
  const char *name = json_is_string(request) ? json_string_value(request) : "";
  bool is_png = g_str_has_suffix(name, ".png");
  char *path = path_of(&studio->versions, g_ascii_strtoll(name, NULL, 10), is_png ? "png" : "json");
  int file = open(path, O_RDONLY | O_CLOEXEC);
  g_free(path);
  return file < 0 ? answer_error(404, "that version is no longer there")
                  : answer_file(file, is_png ? "image/png" : "application/json");
}
