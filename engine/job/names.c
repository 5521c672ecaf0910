#include "job/names.h"

#include <ctype.h>
#include <glib.h>

#include "job/recipe.h"

bool name_has(const char *pattern, const char *placeholder) {
  size_t size = strlen(placeholder);
  for (const char *at = pattern; (at = strchr(at, '{')); at += 1 + (at[1] == '{'))
    if (!strncmp(at + 1, placeholder, size) && at[size + 1] == '}') return true;
  return false;
}

// Other bytes become %XX, so that different values keep different names.
static void add_safely(Text *name, const char *value) {
  if (!*value) text_print(name, "%%");
  for (const char *at = value; *at; at++) {
    unsigned char byte = (unsigned char)*at;
    bool inner_dot = byte == '.' && at > value && at[1] && at[-1] != '.';
    if (isalnum(byte) || byte >= 128 || inner_dot || strchr("-_+, #", byte))
      text_add(name, at, 1);
    else
      text_print(name, "%%%02X", byte);
  }
}

static void add_value(Text *name, const json_t *value) {
  if (json_is_string(value))
    add_safely(name, json_string_value(value));
  else if (!json_is_array(value))
    recipe_print(value, false, name);
  for (size_t i = 0; i < json_array_size(value); i++) {
    if (i) text_print(name, ",");
    add_value(name, json_array_get(value, i));
  }
}

static bool add_placeholder(Text *name, const char *key, const json_t *recipe, const char *layer) {
  if (!strcmp(key, "layer")) {
    if (layer) add_safely(name, layer);
    return layer;
  }
  const json_t *value =
      json_object_get(strcmp(key, "seed") ? json_object_get(recipe, "params") : recipe, key);
  const json_t *moment = json_object_get(recipe, "moment");
  if (!strcmp(key, "page") && json_object_get(moment, key)) value = json_object_get(moment, key);
  if (!strcmp(key, "frame")) {
    json_int_t frame = json_integer_value(json_object_get(moment, "frame"));
    text_print(name, "%04lld", frame ? frame : 1);
    return frame >= 0;
  }
  if (!value) value = json_object_get(json_object_get(recipe, "traits"), key);
  const json_t *edition = json_object_get(recipe, "edition");
  if (!value && edition && !strcmp(key, "number")) {
    text_print(name, "%lld", json_integer_value(json_object_get(edition, "number")));
    return true;
  }
  if (value) add_value(name, value);
  return value != NULL;
}

// Moves past the next placeholder, which it puts in `key`, or else past one character, which it
// returns.
static char read_piece(const char **at, Text *key) {
  const char *start = *at, *end = start[0] == '{' && start[1] != '{' ? strchr(start, '}') : NULL;
  *at = end ? end + 1 : start + 1 + (start[0] == '{' && start[1] == '{');
  key->count = 0;
  if (end) text_add(key, start + 1, (size_t)(end - start - 1));
  return end ? '\0' : *start;
}

bool name_expand(const char *pattern, const json_t *recipe, const char *layer, Text *name,
                 Error *error) {
  Text key = {0};
  bool ok = true;
  for (const char *at = pattern; ok && *at;) {
    char plain = read_piece(&at, &key);
    if (plain) text_add(name, &plain, 1);
    ok = plain || add_placeholder(name, key.at, recipe, layer) ||
         fail(error,
              "the name '%s' holds {%s}; a name may hold {seed}, {number}, {frame}, {layer}, a "
              "book's {page}, and the script's parameters and traits",
              pattern, key.at);
  }
  array_free(&key);
  return ok;
}

void name_expand_known(const char *pattern, const json_t *recipe, Text *name) {
  Text key = {0};
  for (const char *at = pattern; *at;) {
    char plain = read_piece(&at, &key);
    if (plain)
      text_add(name, &plain, 1);
    else if (!strcmp(key.at, "frame") || !add_placeholder(name, key.at, recipe, NULL))
      text_print(name, "{%s}", key.at);
  }
  array_free(&key);
}

void name_as_glob(const char *pattern, Text *wildcards) {
  Text key = {0};
  for (const char *at = pattern; *at;) {
    char plain = read_piece(&at, &key);
    text_print(wildcards, "%s%c", plain && strchr("*?[\\", plain) ? "\\" : "", plain ? plain : '*');
  }
  array_free(&key);
}

bool name_needs_script(const char *pattern) {
  Text key = {0};
  bool needs = false;
  for (const char *at = pattern; *at;)
    needs |= !read_piece(&at, &key) &&
             !g_strv_contains((const char *[]){"seed", "number", "frame", NULL}, key.at);
  array_free(&key);
  return needs;
}
