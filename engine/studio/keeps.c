// Kept variations: numbered PNGs in keeps/ beside the script, each with its sources embedded and a
// copy of the script next to it. A deleted one moves to keeps/.deleted/, and its number stays
// taken.
#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "job/recipe.h"
#include "os/system.h"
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

// A keep whose script is gone may be of this one under its earlier name.
static bool is_ours(const Studio *studio, const json_t *recipe) {
  const char *name = json_string_value(json_object_get(json_object_get(recipe, "script"), "name"));
  char *path = name ? g_build_filename(studio->folder, path_name(name), NULL) : NULL;
  bool ours = name && (!strcmp(name, path_name(studio->job->script)) ||
                       !g_file_test(path, G_FILE_TEST_EXISTS));
  g_free(path);
  return ours;
}

static json_t *describe_keep(const char *name, json_t *recipe) {
  static const char *const SHOWN[] = {"params", "traits", "moment",    "script",
                                      "files",  "fonts",  "libraries", "digest"};
  json_t *keep = json_pack("{ss so}", "name", name, "seeds", seeds_as_text(recipe));
  for (size_t i = 0; i < COUNT_OF(SHOWN); i++)
    json_object_set(keep, SHOWN[i], json_object_get(recipe, SHOWN[i]));
  return keep;
}

static json_t *our_keeps(const Studio *studio) {
  char *folder = g_build_filename(studio->folder, "keeps", NULL);
  GPtrArray *names = list_keeps(folder);
  json_t *list = json_array();
  for (guint i = 0; i < names->len; i++) {
    char *path = g_build_filename(folder, names->pdata[i], NULL);
    json_t *recipe = format_of_file(path) == &PNG_FORMAT ? recipe_read(path, &(Error){0}) : NULL;
    if (is_ours(studio, recipe))
      json_array_append_new(list, describe_keep(names->pdata[i], recipe));
    json_decref(recipe);
    g_free(path);
  }
  g_ptr_array_unref(names);
  g_free(folder);
  return list;
}

Answer route_keeps(Studio *studio, json_t *request) {
  (void)request;
  return answer_json(our_keeps(studio));
}

// Deletes the keep with that `name`, or with `undo` brings it back.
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
  studio_announce_lists(studio);
  g_free(deleted);
  g_free(folder);
  g_free(kept);
  return ok ? route_keeps(studio, request) : answer_error(422, error.text);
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

static bool is_kept_already(const Studio *studio, json_t *recipe) {
  json_t *all = our_keeps(studio), *new = describe_keep("", recipe);
  bool found = false;
  for (size_t i = 0; i < json_array_size(all); i++) {
    json_object_set(new, "name", json_object_get(json_array_get(all, i), "name"));
    found |= json_equal(new, json_array_get(all, i));
  }
  json_decref(new);
  json_decref(all);
  return found;
}

// The script's copy takes the first free number, which nothing else can then take.
static bool file_away(const char *folder, const char *draft, const json_t *recipe, Error *error) {
  long number = MAX(last_number(folder, NULL), last_number(folder, ".deleted"));
  Text path = {0};
  OutFile copy = {.descriptor = -1};
  do {
    path.count = 0;
    text_print(&path, "%s/%04ld.lua", folder, ++number);
  } while ((copy.descriptor = open(path.at, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666)) < 0 &&
           errno == EEXIST);
  gsize size = 0;
  guchar *source = g_base64_decode(
      json_string_value(json_object_get(json_object_get(recipe, "embedded"), "script")), &size);
  bool ok = copy.descriptor >= 0 && outfile_write(&copy, source, size);
  memcpy(path.at + path.count - 3, "png", 4);
  ok = (ok && !rename(draft, path.at)) ||
       fail(error, "cannot write %s: %s", path.at, strerror(errno));
  if (copy.descriptor >= 0) close(copy.descriptor);
  g_free(source);
  array_free(&path);
  return ok;
}

Answer route_keep(Studio *studio, json_t *request) {
  int log = os_anonymous_file();
  if (log < 0) return answer_no_worker();
  char *folder = g_build_filename(studio->folder, "keeps", NULL), *unique = g_uuid_string_random();
  // The folder's own name might hold braces, which an output's name would take for a placeholder.
  GString *pattern = g_string_new(folder);
  g_string_replace(pattern, "{", "{{", 0);
  g_string_append_printf(pattern, "/.%s.png", unique);
  char *draft = g_strdup_printf("%s/.%s.png", folder, unique);
  json_object_set_new(request, "pixels", json_string("1200"));
  json_object_del(request, "dpi");
  Error error;
  bool rendered = command_run(studio, request, pattern->str, true, log, &(bool){false});
  json_t *recipe = rendered ? recipe_read(draft, &error) : NULL;
  g_mutex_lock(&studio->keeping);
  bool ok = recipe && (is_kept_already(studio, recipe) || file_away(folder, draft, recipe, &error));
  g_mutex_unlock(&studio->keeping);
  json_decref(recipe);
  studio_announce_lists(studio);
  Answer answer = ok         ? route_keeps(studio, request)
                  : rendered ? answer_error(422, error.text)
                             : answer_failure(log);
  close(log);
  unlink(draft);
  g_string_free(pattern, true);
  g_free(draft);
  g_free(unique);
  g_free(folder);
  return answer;
}
