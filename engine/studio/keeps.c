// Kept variations: numbered PNGs in keeps/ beside the script, each with its sources embedded and a
// copy of the script next to it.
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

// Those of this script, with their settings.
Answer route_keeps(Studio *studio, json_t *request) {
  (void)request;
  char *folder = g_build_filename(studio->folder, "keeps", NULL);
  GPtrArray *names = list_keeps(folder);
  json_t *list = json_array();
  for (guint i = 0; i < names->len; i++) {
    char *path = g_build_filename(folder, names->pdata[i], NULL);
    json_t *recipe = format_of_file(path) == &PNG_FORMAT ? recipe_read(path, &(Error){0}) : NULL;
    if (!g_strcmp0(json_string_value(json_object_get(json_object_get(recipe, "script"), "name")),
                   path_name(studio->job->script)))
      json_array_append_new(list, json_pack("{ss so sO* sO* sO*}", "name", (char *)names->pdata[i],
                                            "seeds", seeds_as_text(recipe), "params",
                                            json_object_get(recipe, "params"), "moment",
                                            json_object_get(recipe, "moment"), "script",
                                            json_object_get(recipe, "script")));
    json_decref(recipe);
    g_free(path);
  }
  g_ptr_array_unref(names);
  g_free(folder);
  return answer_json(list);
}

Answer route_kept(Studio *studio, json_t *name) {
  char *path = g_build_filename(studio->folder, "keeps", json_string_value(name), NULL);
  int file = json_is_string(name) && is_keep(json_string_value(name)) && format_of_file(path)
                 ? open(path, O_RDONLY | O_NOFOLLOW | O_CLOEXEC)
                 : -1;
  g_free(path);
  return file < 0 ? answer_error(404, "there is no such keep") : answer_file(file, "image/png");
}

// The script's copy takes the first free number, which nothing else can then take.
static bool file_away(const char *folder, const char *draft, Error *error) {
  json_t *recipe = recipe_read(draft, error);
  if (!recipe) return false;
  GPtrArray *names = list_keeps(folder);
  long number = names->len ? strtol(names->pdata[names->len - 1], NULL, 10) : 0;
  g_ptr_array_unref(names);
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
  json_decref(recipe);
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
  bool rendered = studio_render(studio, request, pattern->str, true, log),
       ok = rendered && file_away(folder, draft, &error);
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
