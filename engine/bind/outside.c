#include "bind/outside.h"

#include <glib.h>

#include "bind/bind.h"

bool outside_is(const char *path) {
  int depth = *path == '/' || g_str_has_prefix(path, OUTSIDE "/") ? -1 : 0;
  char **parts = g_strsplit(path, "/", -1);
  for (char **part = parts; *part && depth >= 0; part++)
    depth += !strcmp(*part, "..") ? -1 : **part && strcmp(*part, ".") != 0;
  g_strfreev(parts);
  return depth < 0;
}

json_t *outside_name(json_t *names, const char *path) {
  json_t *name = json_object_get(names, path);
  if (name) return json_incref(name);
  const char *other = NULL;
  int number = 1;
  json_object_foreach(names, other, name) number +=
      outside_is(json_string_value(name)) && !strcmp(path_name(other), path_name(path));
  char *text = number == 1 ? g_strdup_printf(OUTSIDE "/%s", path_name(path))
                           : g_strdup_printf(OUTSIDE "/%d/%s", number, path_name(path));
  name = json_string_nocheck(text);
  g_free(text);
  return name;
}

static bool has_hash(const char *path, const json_t *wanted) {
  Text bytes;
  if (!text_read_file(path, (size_t)2 << 30, &bytes, &(Error){0})) return false;
  json_t *hash = bind_sha256(&bytes);
  bool has = json_equal(hash, wanted);
  json_decref(hash);
  array_free(&bytes);
  return has;
}

char *outside_find(const char *name, const json_t *folders, const json_t *hash) {
  if (!g_str_has_prefix(name, OUTSIDE "/")) return NULL;
  const char *rest = name + strlen(OUTSIDE);
  size_t digits = strspn(rest + 1, G_CSET_DIGITS);
  if (digits && rest[digits + 1] == '/') rest += digits + 1;
  char *found = NULL;
  for (size_t i = 0; i < json_array_size(folders); i++) {
    char *path = g_strconcat(json_string_value(json_array_get(folders, i)), rest, NULL);
    if (found ? hash && has_hash(path, hash) : g_file_test(path, G_FILE_TEST_EXISTS))
      SWAP(found, path);
    g_free(path);
  }
  return found;
}

json_t *outside_hidden(json_t *names, const char *value) {
  const char *path = NULL;
  json_t *name = json_object_get(names, value);
  if (name) return json_incref(name);
  GString *text = g_string_new(value);
  json_object_foreach(names, path, name) g_string_replace(text, path, json_string_value(name), 0);
  // The value may also be a folder, or stop within a file's name, as when the script adds ".csv".
  json_object_foreach(names, path, name) {
    const char *recorded = json_string_value(name);
    if (!outside_is(value) || !g_str_has_prefix(path, value) || strcmp(text->str, value) != 0)
      continue;
    const char *rest = path + strlen(value);
    if (g_str_has_suffix(recorded, rest))
      g_string_printf(text, "%.*s", (int)(strlen(recorded) - strlen(rest)), recorded);
    else if (!outside_is(recorded) && *rest == '/' && !strcmp(rest + 1, recorded))
      g_string_assign(text, ".");
    else
      g_string_printf(text, *rest == '/' ? OUTSIDE : OUTSIDE "/%s", path_name(value));
  }
  json_t *hidden = strcmp(text->str, value) != 0 ? json_string(text->str) : NULL;
  g_string_free(text, true);
  return hidden;
}
