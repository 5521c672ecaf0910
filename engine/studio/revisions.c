#include "studio/studio.h"

// A page that is further behind has been asleep, and is asked to try again.
enum { MOST_RECENT = 64 };

json_t *revision_files(const Revisions *revisions, json_int_t number) {
  json_int_t index =
      (json_int_t)json_array_size(revisions->recent) - 1 - revisions->latest + number;
  return index < 0 ? NULL : json_array_get(revisions->recent, (size_t)index);
}

static const char *below(const char *folder, const char *path) {
  size_t size = strlen(folder) - g_str_has_suffix(folder, "/");
  return path && !strncmp(path, folder, size) && path[size] == '/' ? path + size + 1 : NULL;
}

// What a page calls a watched file, if that is the script or a Lua file within its folder.
// Otherwise NULL. It points into `path`.
static const char *source_name(const Studio *studio, const char *path) {
  if (!strcmp(path, studio->job->script)) return path_name(path);
  char *real = realpath(path, NULL);
  bool is_inside = below(studio->folder, real) && g_str_has_suffix(real, ".lua");
  free(real);
  return is_inside && g_str_has_suffix(path, ".lua") ? below(studio->folder, path) : NULL;
}

char *source_path(const Studio *studio, const char *name) {
  if (!g_strcmp0(name, path_name(studio->job->script))) return g_strdup(studio->job->script);
  if (!name || !json_object_get(studio->revisions.modules, name)) return NULL;
  char *path = g_build_filename(studio->folder, name, NULL);
  if (!source_name(studio, path)) g_clear_pointer(&path, g_free); // It has become a link.
  return path;
}

static void remember_module(Studio *studio, const char *path) {
  const char *name = source_name(studio, path);
  json_t *modules = studio->revisions.modules;
  if (!name || !strcmp(path, studio->job->script) || json_object_get(modules, name)) return;
  json_object_set_new(modules, name, json_true());
  session_set(&studio->session, "modules", modules);
}

json_t *source_texts(const Studio *studio, json_t *files) {
  json_t *texts = json_object(), *encoded = NULL;
  const char *path = NULL;
  json_object_foreach(files, path, encoded) {
    const char *name = source_name(studio, path);
    if (!name) continue;
    Text text = bind_from_base64(encoded);
    char *valid = g_utf8_make_valid(name, -1);
    if (text_decode(&text)) json_object_set_new(texts, valid, json_stringn(text.at, text.count));
    g_free(valid);
    array_free(&text);
  }
  return texts;
}

// A file that is missing, or too large to hold, is left to be read from the disk.
static void read_into(json_t *files, const char *path) {
  Text bytes;
  if (!text_read_file(path, TEXT_FILE_MAX_BYTES, &bytes, &(Error){0})) {
    json_object_del(files, path);
    return;
  }
  json_object_set_new_nocheck(files, path, bind_to_base64(&bytes));
  array_free(&bytes);
}

void revisions_refresh(Studio *studio) {
  Revisions *revisions = &studio->revisions;
  bool is_news = watch_changed(&revisions->watch);
  if (is_news) {
    json_array_append_new(revisions->recent,
                          json_copy(revision_files(revisions, revisions->latest)));
    revisions->latest++;
    if (json_array_size(revisions->recent) > MOST_RECENT) json_array_remove(revisions->recent, 0);
  }
  json_t *files = revision_files(revisions, revisions->latest);
  GHashTableIter all;
  char *path = NULL, *stamp = NULL;
  for (g_hash_table_iter_init(&all, revisions->watch.stamps);
       g_hash_table_iter_next(&all, (void **)&path, (void **)&stamp);) {
    if (!g_strcmp0(text_in(revisions->stamps, path), stamp)) continue;
    json_object_set_new_nocheck(revisions->stamps, path, json_string(stamp));
    read_into(files, path);
    remember_module(studio, path);
    is_news = true;
  }
  if (is_news)
    board_put(studio, "sources",
              json_pack("{sI so sb}", "revision", revisions->latest, "texts",
                        source_texts(studio, files), "is_missing",
                        !g_file_test(studio->job->script, G_FILE_TEST_EXISTS)));
}

void revisions_open(Studio *studio) {
  Revisions *revisions = &studio->revisions;
  *revisions = (Revisions){
      .latest = 1, .recent = json_pack("[{}]"), .stamps = json_object(), .modules = json_object()};
  json_object_update_new(revisions->modules, session_get(&studio->session, "modules"));
  watch_open(&revisions->watch, studio->job->script);
  revisions_refresh(studio);
}

void revisions_close(Revisions *revisions) {
  watch_close(&revisions->watch);
  json_decref(revisions->recent);
  json_decref(revisions->stamps);
  json_decref(revisions->modules);
}
