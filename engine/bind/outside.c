#include "bind/outside.h"

#include <glib.h>

#include "base/text.h"

#define OUTSIDE "(outside)"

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
  json_object_foreach(names, other, name) number += !strcmp(path_name(other), path_name(path));
  char *text = number == 1 ? g_strdup_printf(OUTSIDE "/%s", path_name(path))
                           : g_strdup_printf(OUTSIDE "/%d/%s", number, path_name(path));
  name = json_string_nocheck(text);
  g_free(text);
  return name;
}

char *outside_find(const char *name, const json_t *folders) {
  if (!g_str_has_prefix(name, OUTSIDE "/")) return NULL;
  char *rest = NULL;
  long number = strtol(name + strlen(OUTSIDE "/"), &rest, 10);
  if (*rest != '/' || number < 2) {
    rest = (char *)name + strlen(OUTSIDE);
    number = 1;
  }
  for (size_t i = 0; i < json_array_size(folders); i++) {
    char *path = g_strconcat(json_string_value(json_array_get(folders, i)), rest, NULL);
    if (g_file_test(path, G_FILE_TEST_EXISTS) && --number == 0) return path;
    g_free(path);
  }
  return NULL;
}

// The value may be a folder, or stop within the file's name, as when the script adds ".csv".
json_t *outside_hidden(json_t *names, const char *value) {
  const char *path = NULL;
  json_t *name = json_object_get(names, value);
  if (name) return json_incref(name);
  size_t size = strlen(value);
  json_object_foreach(names, path, name) {
    if (!g_str_has_prefix(path, value) || !outside_is(value)) continue;
    return path[size] == '/' ? json_string(OUTSIDE) : json_sprintf(OUTSIDE "/%s", path_name(value));
  }
  return NULL;
}
