#include "studio/keeps.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "job/recipe.h"
#include "studio/studio.h"

static bool is_keep(const char *name) {
  size_t digits = strspn(name, G_CSET_DIGITS);
  return digits && digits < 10 && !strcmp(name + digits, ".png");
}

static int compare_names(const void *a, const void *b) {
  return ORDER(strtol(*(char *const *)a, NULL, 10), strtol(*(char *const *)b, NULL, 10));
}

static GPtrArray *list_keeps(const char *folder) {
  GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
  GDir *listing = g_dir_open(folder, 0, NULL);
  for (const char *name; listing && (name = g_dir_read_name(listing));)
    if (is_keep(name)) g_ptr_array_add(names, g_strdup(name));
  if (listing) g_dir_close(listing);
  g_ptr_array_sort(names, compare_names);
  return names;
}

char *keep_path(const Studio *studio, const json_t *name) {
  return json_is_string(name) && is_keep(json_string_value(name))
             ? g_build_filename(studio->folder, "keeps", json_string_value(name), NULL)
             : NULL;
}

// How many of a kept script's lines a file has too.
static size_t lines_shared(const Text *kept, const char *path) {
  Text text;
  if (!text_read_file(path, TEXT_FILE_MAX_BYTES, &text, &(Error){0})) return 0;
  size_t count = 0;
  char **lines = g_strsplit_set(kept->at, "\r\n", -1);
  for (char **line = lines; *line; line++)
    count += **line && memmem(text.at, text.count, *line, strlen(*line));
  g_strfreev(lines);
  array_free(&text);
  return count;
}

// A script may have been renamed, and its old name may be gone or belong to a new script by now.
static bool is_ours(const Studio *studio, const json_t *recipe) {
  const char *name = text_in(json_object_get(recipe, "script"), "name");
  if (!strcmp(name, path_name(studio->job->script))) return true;
  char *path = g_build_filename(studio->folder, path_name(name), NULL);
  Text kept = bind_from_base64(json_object_get(json_object_get(recipe, "embedded"), "script"));
  bool ours = !g_file_test(path, G_FILE_TEST_EXISTS) ||
              lines_shared(&kept, studio->job->script) > lines_shared(&kept, path);
  array_free(&kept);
  g_free(path);
  return ours;
}

static json_t *describe_keep(const char *name, json_t *recipe) {
  static const char *const SHOWN[] = {"params", "traits", "moment",    "script", "size",
                                      "files",  "fonts",  "libraries", "digest"};
  json_t *keep = json_pack("{ss so}", "name", name, "seeds", seeds_as_text(recipe));
  for (size_t i = 0; i < COUNT_OF(SHOWN); i++)
    json_object_set(keep, SHOWN[i], json_object_get(recipe, SHOWN[i]));
  return keep;
}

static json_t *all_keeps(const Studio *studio) {
  char *folder = g_build_filename(studio->folder, "keeps", NULL);
  GPtrArray *names = list_keeps(folder);
  json_t *list = json_array();
  for (guint i = 0; i < names->len; i++) {
    char *path = g_build_filename(folder, names->pdata[i], NULL);
    json_t *recipe = format_of_file(path) == &PNG_FORMAT ? recipe_read(path, &(Error){0}) : NULL;
    if (text_in(json_object_get(recipe, "script"), "name") && json_object_get(recipe, "seed")) {
      json_t *keep = describe_keep(names->pdata[i], recipe);
      json_object_set_new(keep, "isOurs", json_boolean(is_ours(studio, recipe)));
      json_array_append_new(list, keep);
    }
    json_decref(recipe);
    g_free(path);
  }
  g_ptr_array_unref(names);
  g_free(folder);
  return list;
}

void keeps_announce(Studio *studio) {
  g_mutex_lock(&studio->keeping);
  json_t *keeps = all_keeps(studio);
  g_mutex_lock(&studio->lock);
  board_put(studio, "keeps", keeps);
  g_mutex_unlock(&studio->lock);
  g_mutex_unlock(&studio->keeping);
}

Answer route_discard(Studio *studio, json_t *request) {
  char *kept = keep_path(studio, json_object_get(request, "name"));
  if (!kept) return answer_error(404, "there is no such keep");
  char *folder = g_build_filename(studio->folder, "keeps", ".deleted", NULL),
       *deleted = g_build_filename(folder, path_name(kept), NULL);
  bool undoes = json_is_true(json_object_get(request, "undo"));
  char *from = undoes ? deleted : kept, *to = undoes ? kept : deleted;
  g_mutex_lock(&studio->keeping);
  errno = EEXIST;
  Error error;
  bool ok = (!g_file_test(to, G_FILE_TEST_EXISTS) && !g_mkdir_with_parents(folder, 0777) &&
             !rename(from, to)) ||
            fail(&error, "cannot move %s to %s: %s", from, to, strerror(errno));
  memcpy(from + strlen(from) - 3, "lua", 4);
  memcpy(to + strlen(to) - 3, "lua", 4);
  if (ok && !g_file_test(to, G_FILE_TEST_EXISTS)) rename(from, to);
  g_mutex_unlock(&studio->keeping);
  keeps_announce(studio);
  g_free(deleted);
  g_free(folder);
  g_free(kept);
  return ok ? answer_json(json_object()) : answer_error(422, error.text);
}

Answer route_kept(Studio *studio, json_t *name) {
  char *path = keep_path(studio, name);
  int file = path && format_of_file(path) ? open(path, O_RDONLY | O_NOFOLLOW | O_CLOEXEC) : -1;
  g_free(path);
  return file < 0 ? answer_error(404, "there is no such keep") : answer_file(file, "image/png");
}

static long last_number(const char *folder, const char *below) {
  char *path = g_build_filename(folder, below, NULL);
  GPtrArray *names = list_keeps(path);
  long number = names->len ? strtol(names->pdata[names->len - 1], NULL, 10) : 0;
  g_ptr_array_unref(names);
  g_free(path);
  return number;
}

// The name of a keep of the same variation, to be freed with g_free, or NULL.
static char *find_twin(const Studio *studio, json_t *recipe) {
  json_t *all = all_keeps(studio), *new = describe_keep("", recipe), *keep = NULL;
  char *found = NULL;
  for (size_t i = 0; !found && (keep = json_array_get(all, i)); i++) {
    json_object_set(new, "name", json_object_get(keep, "name"));
    json_object_del(keep, "isOurs");
    if (json_equal(new, keep)) found = g_strdup(text_in(keep, "name"));
  }
  json_decref(new);
  json_decref(all);
  return found;
}

// The script's copy takes the first free number, which nothing else can then take.
static char *number_draft(const char *folder, const char *draft, const json_t *recipe,
                          Error *error) {
  long number = MAX(last_number(folder, NULL), last_number(folder, ".deleted"));
  Text path = {0};
  OutFile copy = {.descriptor = -1};
  do {
    path.count = 0;
    text_print(&path, "%s/%04ld.lua", folder, ++number);
  } while ((copy.descriptor = open(path.at, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666)) < 0 &&
           errno == EEXIST);
  Text source = bind_from_base64(json_object_get(json_object_get(recipe, "embedded"), "script"));
  bool ok = copy.descriptor >= 0 && outfile_write(&copy, source.at, source.count);
  memcpy(path.at + path.count - 3, "png", 4);
  ok = (ok && !rename(draft, path.at)) ||
       fail(error, "cannot write %s: %s", path.at, strerror(errno));
  if (copy.descriptor >= 0) close(copy.descriptor);
  char *name = ok ? g_strdup(path_name(path.at)) : NULL;
  array_free(&source);
  array_free(&path);
  return name;
}

char *keep_draft_folder(const Studio *studio, Error *error) {
  char *keeps = g_build_filename(studio->folder, "keeps", NULL),
       *folder = g_build_filename(keeps, ".draft-XXXXXX", NULL);
  if (g_mkdir_with_parents(keeps, 0777) || !g_mkdtemp(folder)) {
    fail(error, "cannot write in %s: %s", keeps, strerror(errno));
    g_clear_pointer(&folder, g_free);
  }
  g_free(keeps);
  return folder;
}

char *keep_file_away(Studio *studio, const char *draft, Error *error) {
  json_t *recipe = recipe_read(draft, error);
  if (!recipe) return NULL;
  char *folder = g_build_filename(studio->folder, "keeps", NULL);
  g_mutex_lock(&studio->keeping);
  char *twin = find_twin(studio, recipe),
       *name = twin ? twin : number_draft(folder, draft, recipe, error);
  g_mutex_unlock(&studio->keeping);
  keeps_announce(studio);
  char *said =
      name ? g_strconcat(twin ? "Kept already, as keeps/" : "Kept as keeps/", name, NULL) : NULL;
  g_free(name);
  g_free(folder);
  json_decref(recipe);
  return said;
}
